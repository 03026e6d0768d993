"""Explanations: why a model is what it is, and why it predicts what it does.

They only read the records that fitting and predicting keep, and call the model's steps. Each is
built once as plain data (`document`), which is then rendered as text or as HTML.
"""

from collections.abc import Iterable, Sequence

from refimpl.core.schema import Query, Value
from refimpl.methods import AnyModel
from refimpl.read.queries import read_query
from refimpl.show.explain.derivation import extent, overview, query_section
from refimpl.show.explain.document import Section
from refimpl.show.explain.nodes import node_section
from refimpl.show.explain.plain import render_sections
from refimpl.show.explain.teacher import teacher_of
from refimpl.show.places import all_children, descendants


def explain(model: AnyModel, node: int | str | None = None, depth: int | None = None) -> str:
    """The derivation of a fitted model: every score, tie-break and pruning decision.

    `node` picks one node, by the number that the derivation's tree gives it. `depth` says how many
    levels to go down from there; by default all from the root, and none from a `node`.
    """
    teacher, top, levels = extent(model, node, depth)
    sections = [Section(teacher.method.title, [*overview(teacher)])] if node is None else []
    heading = f"The tree from node {teacher.places.names[top.node]}" if top.path else "The tree"
    sections.append(Section(heading, teacher.drawing(top, None if levels is None else levels + 1)))
    sections += [node_section(teacher, place) for place in descendants(top, levels, all_children)]
    return render_sections(sections)


def explain_query(model: AnyModel, query: Query) -> str:
    """How the model classifies one row, given as for `predict`. A loaded model will do."""
    return render_sections([query_section(teacher_of(model), read_query(model, query))])


def explain_queries(
    model: AnyModel, values: Iterable[Sequence[Value]], ids: Sequence[str] | None = None
) -> str:
    """The same for rows that have been read already. Those with no ids are counted from 1."""
    teacher = teacher_of(model)
    return render_sections(
        query_section(teacher, query, f"Query {ids[i] if ids else i + 1}")
        for i, query in enumerate(values)
    )
