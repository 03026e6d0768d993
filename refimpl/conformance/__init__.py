"""Checks another implementation against the golden suite, and says which rule it breaks.

`cases` and `random_requests` supply the questions, and `runner` gets the answers. `compare` finds
where an answer differs, `diagnosis` finds the rule that decided there, and the reports say so.
"""
