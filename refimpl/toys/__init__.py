"""Bundled tables, small enough to follow on paper. A set's name stands in for a file's.

`weather` is J. R. Quinlan's, from "Induction of Decision Trees" (Machine Learning 1, 1986). The
other three are made up, each to show the point of one method.
"""

import os

TOYS = {
    "weather": "14 days, and whether to play; for C4.5",
    "clinic": "patients, and tests that differ in price; for the cost-sensitive tree",
    "pumps": "broken pumps, and what was wrong with each; for the case-based classifier",
    "birds": "birds measured from afar, as intervals; for the uncertain tree",
}

FOLDER = os.path.dirname(__file__)


def toy_path(name: str) -> str | None:
    """The bundled set of this name, unless the user has a file of the same name."""
    return f"{FOLDER}/{name}.csv" if name in TOYS and not os.path.isfile(name) else None


def toy_params(name: str, method: str) -> str | None:
    """The parameters that come with a bundled set: `clinic` has its costs."""
    if toy_path(name) and (name, method) == ("clinic", "cost-sensitive"):
        return f"{FOLDER}/clinic.toml"
    return None
