"""The reference implementation of three decision-tree patents, and of the C4.5 that they rest on.

    >>> from refimpl import c45, read_table
    >>> model = c45.fit(read_table("weather"))
    >>> model.predict({"outlook": "sunny", "humidity": "high"}).label
    'no'

Each name below is imported when it is first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from refimpl import c45, case_based, cost_sensitive, uncertain
    from refimpl.classifier import Classifier
    from refimpl.core.errors import RefimplError
    from refimpl.core.schema import Attribute, Schema
    from refimpl.core.table import Table
    from refimpl.evaluation.comparison import compare
    from refimpl.evaluation.measure import evaluate
    from refimpl.methods import fit
    from refimpl.protocol import solve
    from refimpl.read.reading import make_table, read_params, read_queries, read_table
    from refimpl.read.sheet import RefimplWarning
    from refimpl.saved import load_model, save_model
    from refimpl.show.dot import to_dot
    from refimpl.show.explain import explain, explain_query
    from refimpl.show.html import to_html
    from refimpl.show.svg import to_svg
    from refimpl.show.svg.intervals import intervals_svg
    from refimpl.show.svg.neighbours import neighbours_svg
    from refimpl.show.text import to_rules, to_text

__version__ = "0.1.0"

__all__ = [
    "Attribute",
    "Classifier",
    "RefimplError",
    "RefimplWarning",
    "Schema",
    "Table",
    "c45",
    "case_based",
    "compare",
    "cost_sensitive",
    "evaluate",
    "explain",
    "explain_query",
    "fit",
    "intervals_svg",
    "load_model",
    "make_table",
    "neighbours_svg",
    "read_params",
    "read_queries",
    "read_table",
    "save_model",
    "solve",
    "to_dot",
    "to_html",
    "to_rules",
    "to_svg",
    "to_text",
    "uncertain",
]

_HOMES = {
    "classifier": ["Classifier"],
    "core.errors": ["RefimplError"],
    "core.schema": ["Attribute", "Schema"],
    "core.table": ["Table"],
    "evaluation.comparison": ["compare"],
    "evaluation.measure": ["evaluate"],
    "show.dot": ["to_dot"],
    "show.explain": ["explain", "explain_query"],
    "show.html": ["to_html"],
    "read.reading": ["make_table", "read_params", "read_queries", "read_table"],
    "read.sheet": ["RefimplWarning"],
    "saved": ["load_model", "save_model"],
    "show.svg": ["to_svg"],
    "show.svg.intervals": ["intervals_svg"],
    "show.svg.neighbours": ["neighbours_svg"],
    "show.text": ["to_rules", "to_text"],
    "methods": ["fit"],
    "protocol": ["solve"],
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'refimpl' has no attribute {name!r}")
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"refimpl.{home}"), name)
        return import_module(f"refimpl.{name}")
