"""The reference implementation of three decision-tree patents, and of the C4.5 that they rest on.

    >>> from refimpl import c45, read_table
    >>> model = c45.fit(read_table("weather"))
    >>> model.predict({"outlook": "sunny", "humidity": "high"}).label
    'no'

The public names are listed once, as imports that a type checker follows. When the program runs, the
same list is read as text and each name is imported on first use, so that a command starts quickly.
This file has no `lazy import`, since an older Python must get as far as the message in `__main__`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

if TYPE_CHECKING:
    from refimpl import c45 as c45
    from refimpl import case_based as case_based
    from refimpl import cost_sensitive as cost_sensitive
    from refimpl import uncertain as uncertain
    from refimpl.classifier import Classifier as Classifier
    from refimpl.core.errors import RefimplError as RefimplError
    from refimpl.core.schema import Attribute as Attribute
    from refimpl.core.schema import Schema as Schema
    from refimpl.core.table import Table as Table
    from refimpl.evaluation.comparison import compare as compare
    from refimpl.evaluation.measure import evaluate as evaluate
    from refimpl.methods import fit as fit
    from refimpl.protocol import solve as solve
    from refimpl.read import make_table as make_table
    from refimpl.read import read_params as read_params
    from refimpl.read import read_table as read_table
    from refimpl.read.queries import read_queries as read_queries
    from refimpl.read.sheet import RefimplWarning as RefimplWarning
    from refimpl.saved import load_model as load_model
    from refimpl.saved import save_model as save_model
    from refimpl.show.dot import to_dot as to_dot
    from refimpl.show.explain import explain as explain
    from refimpl.show.explain import explain_query as explain_query
    from refimpl.show.html import to_html as to_html
    from refimpl.show.svg.intervals import intervals_svg as intervals_svg
    from refimpl.show.svg.neighbours import neighbours_svg as neighbours_svg
    from refimpl.show.svg.tree import to_svg as to_svg
    from refimpl.show.text import to_rules as to_rules
    from refimpl.show.text import to_text as to_text
else:
    with open(__file__, encoding="utf-8") as _source:
        _HOMES = {w[-1]: w[1] for w in map(str.split, _source) if w[::4] == ["from", "as"]}
    __all__ = sorted(_HOMES)

    def __dir__() -> list[str]:
        return __all__

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'refimpl' has no attribute {name!r}")
        if _HOMES[name] == __name__:
            return import_module(f"{__name__}.{name}")
        return getattr(import_module(_HOMES[name]), name)
