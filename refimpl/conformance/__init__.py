"""Checks another implementation against the golden suite, and says which rule it breaks.

`cases`, `random_requests` and `own_data` supply the questions, `reference` the right answers and
`runner` the program's. `compare` finds where they differ, and `diagnosis` why.
"""
