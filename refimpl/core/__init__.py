"""What all four methods share: exact numbers, tables, information, splits and trees."""
