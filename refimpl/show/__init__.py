"""Text, explanations and pictures out."""
