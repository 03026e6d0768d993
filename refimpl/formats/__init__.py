"""Files in, and text and pictures out."""
