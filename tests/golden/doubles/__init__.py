"""The four methods in doubles with a 1e-9 tie tolerance, sharing no code with refimpl."""
