"""The steps that evaluate one formula or one pruning rule."""

from refimpl.c45.estimate import estimated_errors
from refimpl.core import information
from refimpl.core.decisions import first_rule
from refimpl.core.errors import InvalidData, InvalidRequest
from refimpl.core.numerals import read_number, write_number
from refimpl.core.shares import shares as shares_of
from refimpl.core.tree import majority
from refimpl.cost_sensitive.prune import pre_prune, resolved, support
from refimpl.exact import Rational, ratio
from refimpl.protocol.answers import Answer, write_numbers
from refimpl.protocol.requests import Request, field
from refimpl.protocol.steps.reading import (
    amounts,
    read_amount,
    read_counts,
    read_params,
    read_training,
)
from refimpl.uncertain.merge import leader, merged
from refimpl.uncertain.prune import pruning_rules
from refimpl.uncertain.segments import cardinalities, pool
from refimpl.uncertain.values import training_rows

_FLOAT_RANGE = 1e100
"""The estimate is worked in floats, and squares its weight."""


def entropy(request: Request) -> Answer:
    """H of the `counts`."""
    return {"entropy": write_number(information.entropy(read_counts(request, "counts")))}


def gain_ratio(request: Request) -> Answer:
    """The information measures of the `branches`."""
    branches = [amounts(branch, "branches") for branch in field(request, "branches", list)]
    if len(set(map(len, branches))) > 1:
        raise InvalidData("each of 'branches' must have one count for each class")
    if not any(map(any, branches)):
        raise InvalidData("'branches' must have a total above 0")
    gain, split_information = information.gain(branches), information.split_information(branches)
    return {
        "conditional_entropy": write_number(information.conditional_entropy(branches)),
        "gain": write_number(gain),
        "split_information": write_number(split_information),
        "gain_ratio": write_number(information.gain_ratio(gain, split_information)),
    }


def shares(request: Request) -> Answer:
    """Each branch's share of the known `weights`."""
    return {"shares": write_numbers(shares_of(read_counts(request, "weights")))}


def prune_by_cost(request: Request) -> Answer:
    """The cost-sensitive tree's steps 7 to 9."""
    counts, totals, total = _read_node(request)
    settings = resolved(read_params(request), sum(map(bool, totals)))
    m, t = read_amount(request, "cost_ratio"), read_amount(request, "test_cost")
    return {"stop": pre_prune(support(max(counts), total), m, t, settings).rule}


def prune_by_mass(request: Request) -> Answer:
    """The uncertain tree's step 9."""
    counts, totals, _ = _read_node(request)
    rules = pruning_rules(counts, majority(counts), totals, read_params(request))
    return {"stop": first_rule(rules).rule}


def segments(request: Request) -> Answer:
    """The uncertain tree's step 2, for a table of one attribute."""
    table, settings = read_training(request)
    if [attribute.kind == "nominal" for attribute in table.schema.attributes] != [False]:
        raise InvalidRequest("'segments' takes one attribute, numeric or uncertain")
    rows, (scale,) = training_rows(table)
    pooled = pool(rows, 0)
    by_segment = list(zip(*cardinalities(rows, 0, pooled, len(table.schema.classes)), strict=True))
    classes = table.schema.classes
    totals = list(map(table.labels.count, range(len(classes))))
    left = merged(rows, 0, totals, settings.merge).cuts()
    return {
        "cuts": write_numbers(ratio(cut, scale) for cut in pooled.cuts()),
        "cardinalities": list(map(write_numbers, by_segment)),
        "probability_sums": write_numbers(information.sizes(by_segment)),
        "leaders": [classes[leader(masses, totals)] for masses in by_segment],
        "merged_cuts": write_numbers(ratio(cut, scale) for cut in left),
    }


def estimate(request: Request) -> Answer:
    """C4.5's U(n, e)."""
    n, e = read_amount(request, "weight"), read_amount(request, "errors")
    if e > n:
        raise InvalidData("'errors' must be at most 'weight'")
    if n > _FLOAT_RANGE:
        raise InvalidData(f"'weight' must be at most {_FLOAT_RANGE}")
    errors = estimated_errors(float(n), float(e), float(read_params(request).confidence))
    return {"estimate": write_number(read_number(errors))}


def _read_node(request: Request) -> tuple[information.Counts, information.Counts, Rational]:
    """The node's counts, the training rows of each class, and N. A lone N is each class's total."""
    counts = read_counts(request, "counts")
    if "total" not in request:
        totals = read_counts(request, "totals")
        pairs = zip(counts, totals, strict=False)
        if len(totals) != len(counts) or any(n.denominator != 1 or n < c for c, n in pairs):
            raise InvalidData("'totals' must have a whole number for each of 'counts', and no less")
        return counts, totals, sum(totals)
    if "totals" in request:
        raise InvalidRequest("give 'totals' or 'total', not both")
    total = read_amount(request, "total")
    if total.denominator != 1 or total < sum(counts):
        raise InvalidData("'total' must be a whole number, and at least the sum of 'counts'")
    return counts, [total] * len(counts), total
