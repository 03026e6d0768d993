"""A slip in a step gets one error, with the step, the file, the line and the inputs."""

import random
import re
from fractions import Fraction

import pytest

from refimpl import RefimplError, cost_sensitive, explain, explain_query, read_table, uncertain
from refimpl.core.decisions import Check, Choice, Verdict
from refimpl.core.steps import Steps
from refimpl.exact import log2
from tests.readings.models import OWN_STEPS, answer, fitted, twisted
from tests.tables import table

NEVER_RIGHT = ["x", float("nan"), float("inf"), 1j, object(), [object()], {"x": "y"}]
SELDOM_RIGHT = [
    *(None, 0, 1, -1, True, Fraction(1, 2), -0.5, log2(3), [], [0], [1, 1], [-1, 2], [[1]]),
    *({}, {0: 1}, {0: -1}, (1, 2, 3), {1}, Check("odd", True), [Check("odd", True)]),
    *([Check("pure", True)], [Check("odd", True, None, "<", 2)], (Check("odd", True),) * 3),
    *(Verdict("odd", ()), Verdict(3, ()), Choice([], None, [])),
]


def complaint(method, step, function, seed):
    """The error from a fit, its predictions and its explanations, if there is one."""
    try:
        model = fitted(method, seed, {step: function})
        answer(model), explain(model), explain_query(model, model.table.cells(0)[:-1])
    except RefimplError as error:
        assert re.fullmatch(
            rf".*test_faults.py, line \d+: the step {step} .*, given .+ = .+", str(error)
        )
        return str(error)
    return None


@pytest.mark.parametrize(("method", "step"), OWN_STEPS)
def test_any_result_is_refused_or_works(method, step):
    def fails(*_):
        raise KeyError("slip")

    reached = (seed for seed in range(40) if complaint(method, step, fails, seed))
    seed, default = next(reached), Steps(method).defaults[step]
    for wrong in NEVER_RIGHT:
        assert "must return" in complaint(method, step, lambda *_, w=wrong: w, seed)
    for odd in SELDOM_RIGHT:
        complaint(method, step, lambda *_, w=odd: w, seed)
    for i in range(4):
        complaint(method, step, lambda *a, i=i: twisted(default(*a), random.Random(i)), seed)


def test_an_exception_has_its_own_line_and_the_inputs():
    def objective(g, test_cost, cost_ratio):
        cost = test_cost - test_cost
        return g / cost

    with pytest.raises(RefimplError) as raised:
        cost_sensitive.fit(read_table("weather"), reading=objective)
    assert str(raised.value) == (
        f"{__file__}, line {objective.__code__.co_firstlineno + 2}: the step objective raised "
        "ZeroDivisionError (division by zero), "
        "given g = ≈0.0822499, test_cost = 1, cost_ratio = 4/5"
    )


def test_a_density_is_no_cumulative_probability():
    def cumulative(x, lo, hi):
        return min(x - lo, hi - x) / (hi - lo)

    with pytest.raises(RefimplError, match="never falls as x rises"):
        uncertain.fit(table("u", [[(0, 8), "A"], [(4, 6), "B"]]), reading=cumulative)
