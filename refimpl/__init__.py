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
    from refimpl.core.errors import RefimplError
    from refimpl.core.schema import Attribute, Schema
    from refimpl.core.table import Table
    from refimpl.evaluation import compare, evaluate
    from refimpl.formats.dot import to_dot
    from refimpl.formats.explain import explain, explain_query
    from refimpl.formats.html import to_html
    from refimpl.formats.reading import make_table, read_params, read_queries, read_table
    from refimpl.formats.saved import load_model, save_model
    from refimpl.formats.svg import intervals_svg, neighbours_svg, to_svg
    from refimpl.formats.text import to_text
    from refimpl.methods import fit
    from refimpl.protocol import solve

__version__ = "0.1.0"

__all__ = [
    "Attribute",
    "RefimplError",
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
    "to_svg",
    "to_text",
    "uncertain",
]

_HOMES = {
    "core.errors": ["RefimplError"],
    "core.schema": ["Attribute", "Schema"],
    "core.table": ["Table"],
    "evaluation": ["compare", "evaluate"],
    "formats.dot": ["to_dot"],
    "formats.explain": ["explain", "explain_query"],
    "formats.html": ["to_html"],
    "formats.reading": ["make_table", "read_params", "read_queries", "read_table"],
    "formats.saved": ["load_model", "save_model"],
    "formats.svg": ["intervals_svg", "neighbours_svg", "to_svg"],
    "formats.text": ["to_text"],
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
