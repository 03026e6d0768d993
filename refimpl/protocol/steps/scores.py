"""The step that scores the root's candidates, whether or not the root would be a leaf."""

from collections.abc import Callable
from typing import Any

from refimpl import c45, case_based, cost_sensitive, uncertain
from refimpl.c45 import choose as c45_choose
from refimpl.c45 import splits as c45_splits
from refimpl.case_based.gain_ratios import gain_ratios
from refimpl.core.decisions import choose, largest
from refimpl.core.numerals import write_number
from refimpl.core.rows import Rows
from refimpl.core.splits import candidates
from refimpl.core.table import Table
from refimpl.core.tree import Split
from refimpl.cost_sensitive import choose as cost_choose
from refimpl.cost_sensitive.costs import lay_out
from refimpl.cost_sensitive.misclassification import largest_split_cost
from refimpl.cost_sensitive.test_cost import total_test_cost
from refimpl.exact import Number
from refimpl.protocol.answers import Answer, write_numbers
from refimpl.protocol.requests import Request
from refimpl.protocol.steps.reading import read_training
from refimpl.uncertain import choose as uncertain_choose
from refimpl.uncertain.candidates import Candidates

Contest = tuple[dict[Split, dict[str, Number]], Split | None]
"""Each candidate's scores by name, and the winner."""


def scores(request: Request) -> Answer:
    """The `candidates` in column order, and the name of the one `chosen`."""
    table, settings = read_training(request)
    scored, winner = _CONTESTS[request["method"]](table, settings)
    names = table.schema.names
    return {
        "candidates": [
            {"attribute": names[split.attribute]}
            | ({} if split.cuts is None else {"cuts": write_numbers(split.cuts)})
            | {name: write_number(number) for name, number in numbers.items()}
            for split, numbers in scored.items()
        ],
        "chosen": names[winner.attribute] if winner else None,
    }


def _cost_sensitive(table: Table, settings: cost_sensitive.Settings) -> Contest:
    costs = lay_out(settings, table.schema)
    splits = candidates(Rows.of(table), range(len(table.columns)))
    at_root = largest_split_cost((each.branches for each in splits), costs.matrix)
    found = list(map(cost_choose.Scorer(settings, costs, at_root).score, splits))
    scored: dict[Split, dict[str, Number]] = {
        each.split: {
            "average_gain": each.average_gain,
            "total_test_cost": total_test_cost(each.test),
            "test_cost": each.test_cost,
            "expected_cost": each.split_cost,
            "cost_ratio": each.cost_ratio,
            "objective": each.objective,
        }
        for each in found
    }
    return scored, cost_choose.choose_attribute(found).winner.split if found else None


def _case_based(table: Table, settings: case_based.Settings) -> Contest:
    every = gain_ratios(Rows.of(table), range(len(table.columns)))
    found = [each for each in every if each.candidate]
    scored = {each.split: {"gain_ratio": each.gain_ratio} for each in found}
    return scored, choose(found, largest("gain_ratio")).winner.split if found else None


def _uncertain(table: Table, settings: uncertain.Settings) -> Contest:
    search = Candidates(table, settings)
    found = [candidate() for candidate in search.at(search.root, range(len(table.columns)))]
    scored = {each.split: {"gain_ratio": each.gain_ratio} for each in found}
    return scored, uncertain_choose.choose_attribute(found).winner.split if found else None


def _c45(table: Table, settings: c45.Settings) -> Contest:
    rows = Rows.of(table)
    every = [c45_splits.score(rows, attribute, settings) for attribute in range(len(table.columns))]
    scored = {
        each.split: {"gain": each.gain, "gain_ratio": each.gain_ratio}
        for each in c45_choose.valid_splits(every)
    }
    choice = c45_choose.choose_split(every, c45_choose.many_valued(table))
    return scored, choice.winner.split if choice and choice.winner.gain_ratio > 0 else None


_CONTESTS: dict[str, Callable[[Table, Any], Contest]] = {
    "cost-sensitive": _cost_sensitive,
    "case-based": _case_based,
    "uncertain": _uncertain,
    "c45": _c45,
}
