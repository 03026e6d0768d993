"""Small fits that between them reach every step."""

from fractions import Fraction
from functools import cache

from refimpl import fit, methods
from refimpl.conformance.cases import load_cases
from refimpl.core.decisions import Check, Choice
from refimpl.core.steps import Steps
from refimpl.exact import Real
from refimpl.protocol.answers import write_fit
from tests.tables import random_rows, table

STEPS = [(method, step) for method in methods.METHODS for step in Steps(method).defaults]
OWN_STEPS = [(m, s) for m, s in STEPS if m != "case-based" or s not in Steps("c45").defaults]
PARAMS = {
    "c45": [{}, {"min_rows": 1}],
    "case-based": [{"min_cases": 3}, {"vote": "distance"}],
    "cost-sensitive": [{"min_support": "1/10"}, {"objective": "eg2", "post_prune": True}, {}],
    "uncertain": [{}, {"split": "binary", "min_mass": 1}],
}


@cache
def golden(method):
    """The method's golden cases that have an answer."""
    cases = [case for case in load_cases() if "error" not in case.expected]
    return [case for case in cases if case.request.get("method") == method]


def fitted(method, seed, reading=None):
    """A model of a small random table."""
    rows = table(*random_rows(seed, uncertain=method == "uncertain"))
    return fit(method, rows, reading=reading, **PARAMS[method][seed % len(PARAMS[method])])


def answer(model, rows=None):
    """The tree, and its predictions for the rows of its table or of the given one."""
    rows = rows or model.table
    return write_fit(model, [model.predict_values(rows.values(row)) for row in range(len(rows))])


def twisted(value, rng):
    """The right result with one slip in it."""
    if isinstance(value, Choice):
        loser = value._replace(winner=value.candidates[-1])
        return rng.choice([None, loser, value._replace(candidates=[]), value.winner])
    if isinstance(value, Check):
        return value._replace(holds=not value.holds)
    if isinstance(value, (int, Fraction, Real, float)):
        return rng.choice([-value, value + 1, 1 - value, float(value)])
    if isinstance(value, dict):
        return {key: twisted(each, rng) for key, each in value.items()}
    if type(value) in (list, tuple):
        return rng.choice([value[::-1], value[1:], 2 * value, [twisted(v, rng) for v in value]])
    return value
