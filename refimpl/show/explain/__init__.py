"""Explanations: why a model is what it is, and why it predicts what it does.

They only read the records that fitting and predicting keep, and call the model's steps. Each is
built once as plain data (`document`), which is then rendered as text or as HTML.
"""

from collections.abc import Iterable, Sequence

from refimpl.core.schema import Query, Value
from refimpl.core.tree import Node
from refimpl.methods import AnyModel
from refimpl.read.queries import read_query
from refimpl.show.explain.derivation import extent, overview, query_section, tree_section
from refimpl.show.explain.document import Block, Grid, Section
from refimpl.show.explain.nodes import as_grown, leaf_text, node_section
from refimpl.show.explain.plain import render as render
from refimpl.show.explain.plain import render_sections
from refimpl.show.explain.teacher import teacher_of
from refimpl.show.outline import Outline
from refimpl.show.places import all_children, descendants, require_record


def explain(model: AnyModel, node: int | str | None = None, depth: int | None = None) -> str:
    """The derivation of a fitted model: every score, tie-break and pruning decision.

    `node` picks one node, by the number that the derivation's tree gives it. `depth` says how many
    levels to go down from there; by default all from the root, and none from a `node`.
    """
    require_record(model)
    teacher = teacher_of(model, whole=node is not None and not depth)
    top, levels = extent(teacher.places, node, depth)
    sections = [Section(Outline(model).title, [*overview(teacher)])] if node is None else []
    sections.append(tree_section(teacher, top, levels))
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


def introduction(model: AnyModel) -> Sequence[Block]:
    """All that the method does before it grows its tree, as data."""
    return list(teacher_of(model).introduction())


def query_blocks(model: AnyModel, query: Query) -> Sequence[Block]:
    """One prediction's derivation as data."""
    return query_section(teacher_of(model), read_query(model, query)).blocks


def scores_table(model: AnyModel, node: Node) -> Grid | None:
    """The candidates' scores at a node, as it grew; None if it became a leaf before any scoring."""
    return teacher_of(model).scores_table(grown) if (grown := as_grown(node)).why.scores else None


def what_decided(model: AnyModel, node: Node) -> str:
    """The contest that gave a split its attribute, or the rule that made a leaf one."""
    if node.split is None:
        return leaf_text(teacher_of(model), node)
    raised = "Pruning raised this split from lower down. There: " if node.why.raised_from else ""
    return raised + teacher_of(model).winner_text(as_grown(node))
