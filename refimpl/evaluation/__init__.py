"""How good a method is on rows that it has not seen. None of this is in the patents.

`measure` has `evaluate`, and `comparison` has `compare`. Only the latter imports every method.
"""
