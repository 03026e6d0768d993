"""Checks another implementation against the golden suite, and says which rule it breaks.

`cases` and `random_requests` supply the questions, `reference` the right answers and
`runner` the program's. `compare` finds where they differ, and `diagnosis` why.
"""
