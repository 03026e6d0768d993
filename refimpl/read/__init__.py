"""Files and Python objects in."""
