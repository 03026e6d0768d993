"""Explanations: why a model is what it is, and why it predicts what it does.

They only read the records that fitting and predicting keep, and call the step functions. Each is
built once as plain data (`document`), which is then rendered as text or as HTML.
"""

from collections.abc import Iterable, Sequence

from refimpl.core.schema import Query, Value
from refimpl.methods import AnyModel
from refimpl.read import read_query
from refimpl.show.explain.derivation import extent, overview, tree_section
from refimpl.show.explain.document import Block, Section
from refimpl.show.explain.nodes import node_section, scores_table, teacher, what_decided
from refimpl.show.explain.plain import render, render_sections
from refimpl.show.explain.queries import query_section
from refimpl.show.outline import Outline
from refimpl.show.places import Places, all_children, descendants, require_record

__all__ = [
    "explain",
    "explain_queries",
    "explain_query",
    "introduction",
    "node_blocks",
    "query_blocks",
    "render",
    "scores_table",
    "what_decided",
]


def explain(model: AnyModel, node: int | str | None = None, depth: int | None = None) -> str:
    """The derivation of a fitted model: every score, tie-break and pruning decision.

    `node` picks one node, by the number that the derivation's tree gives it. `depth` says how many
    levels to go down from there; by default all from the root, and none from a `node`.
    """
    require_record(model)
    places = Places(model)
    top, levels = extent(places, node, depth)
    sections = [Section(Outline(model).title, overview(model, places))] if node is None else []
    sections.append(tree_section(model, places, top, levels))
    alone = node is not None and levels == 0
    for place in descendants(top, levels, all_children):
        sections.append(node_section(model, places, place, alone))
    return render_sections(sections)


def explain_query(model: AnyModel, query: Query) -> str:
    """How the model classifies one row, given as for `predict`. A loaded model will do."""
    return render_sections([query_section(model, Places(model), read_query(model, query), "Query")])


def explain_queries(
    model: AnyModel, values: Iterable[Sequence[Value]], ids: Sequence[str] | None = None
) -> str:
    """The same for rows that have been read already. Those with no ids are counted from 1."""
    places = Places(model)
    return render_sections(
        query_section(model, places, query, f"Query {ids[i] if ids else i + 1}")
        for i, query in enumerate(values)
    )


def introduction(model: AnyModel) -> Sequence[Block]:
    """All that the method does before it grows its tree, as data."""
    return list(teacher(model).introduction(model))


def node_blocks(model: AnyModel, node: int | str) -> Sequence[Block]:
    """One node's derivation as data."""
    require_record(model)
    places = Places(model)
    return node_section(model, places, places.find(node), whole=True).blocks


def query_blocks(model: AnyModel, query: Query) -> Sequence[Block]:
    """One prediction's derivation as data."""
    return query_section(model, Places(model), read_query(model, query), "Query").blocks
