"""Speed's one room. Each stand-in here gives what the plain function of the same name gives.

It takes that function as its first argument, to fall back on: for ordinary lists, for a call too
close for floats, or to work out a number exactly if that is ever needed. `core/steps.py` puts it in
the function's place unless a reading changes the result, and tests hold it to the plain function.
Where the first argument is packed rows, the stand-in may be their method: see `shared.by_method`.
"""
