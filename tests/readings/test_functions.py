"""Steps as people write them in a notebook."""

import copy
import math
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial, wraps

import pytest

from refimpl import RefimplError, c45, case_based, cost_sensitive, explain, methods, read_table
from refimpl.c45.estimate import estimated_errors as ours
from refimpl.core.information import gain
from refimpl.model import steps_for
from tests.readings.models import answer, fitted

CLINIC = read_table("clinic")


def steps(*reading, method="cost-sensitive"):
    return steps_for(method, reading, strict=True)


def logged(function):
    @wraps(function)
    def wrapper(*inputs):
        return function(*inputs)

    return wrapper


def test_a_lambda_needs_its_step_named():
    assert steps({"objective": lambda g, t, m: g / (t + m)}).objective(1, 1, 2) == Fraction(1, 3)
    with pytest.raises(RefimplError, match="name the step"):
        steps(lambda g, t, m: g)


@pytest.mark.parametrize(
    ("reading", "message"),
    [
        ({"objetive": abs}, "did you mean 'objective'"),
        ({"objective": 3}, "objective must be a function, not 3"),
        ({"distance": abs}, "replaces no step of cost-sensitive"),
        ("id3", "it is for c45"),
        ("cost-sensitive-qotient", "did you mean 'cost-sensitive-quotient'"),
        (3, "a reading is a name, a file or a function"),
    ],
)
def test_what_is_no_reading_is_refused(reading, message):
    with pytest.raises(RefimplError, match=message):
        cost_sensitive.fit(CLINIC, reading=reading)


@pytest.mark.parametrize(
    ("function", "inputs"),
    [
        (lambda a, b, c: [a, b, c], [1, 2, 3]),
        (lambda a: [a], [1]),
        (lambda g, cost_ratio: [g, cost_ratio], [1, 3]),
        (lambda g, cost_ratio, test_cost: [g, cost_ratio, test_cost], [1, 3, 2]),
        (lambda a, b, c, own=7: [a, b, c, own], [1, 2, 3, 7]),
        (lambda a, *, own=7, **more: [a, own], [1, 7]),
        (lambda *every: every, [1, 2, 3]),
    ],
)
def test_a_parameter_gets_the_input_of_its_name_or_else_of_its_position(function, inputs):
    @wraps(function)
    def as_digits(*given):
        return int("".join(map(str, function(*given))))

    assert str(steps({"objective": as_digits}).objective(1, 2, 3)) == "".join(map(str, inputs))


def test_a_partial_has_its_function_s_name_and_formula():
    def objective(g, test_cost, power):
        """f = g / T^ω"""
        return g / test_cost**power

    mine = steps(partial(objective, power=2))
    assert (mine.objective(1, 3, 5), mine.formula("objective")) == (Fraction(1, 9), "f = g / T^ω")


def test_a_wrapper_reaches_the_default_and_its_recursion_stays_there():
    def estimated_errors(n, e, confidence):
        return 2 * ours(n, e, confidence)

    doubled = steps(estimated_errors, method="c45").estimated_errors(6, 0.5, 0.25)
    assert doubled == 2 * ours(6, 0.5, 0.25)


def test_a_step_follows_the_others_through_a_decorator_and_a_helper():
    def helper(branches):
        return gain(branches)

    @logged
    def average_gain(branches):
        return helper(branches)

    def entropy(counts):
        return sum(counts)

    assert steps(average_gain, entropy).average_gain([[3, 0], [0, 3]]) == 6 - 3


def test_a_model_keeps_the_values_that_its_step_had():
    models = []
    for scale in (1, 2):
        models.append(case_based.fit(CLINIC, reading={"distance": lambda: scale}))  # noqa: B023
    assert [model.predict({}).nearest[0].distance for model in models] == [1, 2]


def test_a_step_may_change_its_lists():
    def majority(counts):
        label = counts.index(max(counts))
        counts.clear()
        return label

    assert answer(c45.fit(CLINIC, reading=majority)) == answer(c45.fit(CLINIC))


def test_floats_serve():
    def entropy(counts):
        return -sum(c / sum(counts) * math.log2(c / sum(counts)) for c in counts if c)

    weather = read_table("weather")
    assert answer(c45.fit(weather, reading=entropy)) == answer(c45.fit(weather))
    assert steps({"objective": lambda: 0.1}).objective(1, 1, 1) == Fraction(1, 10)


def test_numpy_s_numbers_serve():
    numpy = pytest.importorskip("numpy")
    reading = {"majority": lambda counts: numpy.argmax(counts), "keeps": lambda: numpy.True_}
    mine = steps(reading, method="case-based")
    assert (repr(mine.majority([1, 3])), mine.keeps(1, 1)) == ("1", True)


def test_a_real_is_rounded_where_a_fraction_is_needed():
    def feature_weights(ratios):
        return {feature: each / sum(ratios.values()) for feature, each in ratios.items()}

    ratios = {0: gain([[2, 1], [0, 1]]), 1: 2 * gain([[2, 1], [0, 1]])}
    weights = steps(feature_weights, method="case-based").feature_weights(ratios)
    assert weights == {0: Fraction(1, 3), 1: Fraction(2, 3)}


def test_fits_with_different_readings_run_side_by_side():
    readings = [None, "cost-sensitive-majority-leaves", {"objective": lambda g: -g}] * 4

    def run(reading):
        return [answer(fitted("cost-sensitive", seed, reading)) for seed in range(8)]

    alone, interval = list(map(run, readings[:3])), sys.getswitchinterval()
    assert alone[0] != alone[1] != alone[2] != alone[0]
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(6) as pool:
            assert list(pool.map(run, readings)) == 4 * alone
    finally:
        sys.setswitchinterval(interval)


def majority(counts):
    """The class with the largest count; the later one on a tie."""
    return max(reversed(range(len(counts))), key=counts.__getitem__)


@pytest.mark.parametrize("method", methods.METHODS)
def test_a_model_is_pickled_and_copied_with_its_readings(method, tmp_path):
    (tmp_path / "mine.py").write_text(
        'def entropy(c):\n    """H = 1 - max p"""\n    return 1 - max(c) / (sum(c) or 1)'
    )
    model = fitted(method, 5, [majority, tmp_path / "mine.py"])
    (tmp_path / "mine.py").unlink()
    expected = answer(model)
    for twin in (pickle.loads(pickle.dumps(model)), copy.deepcopy(model)):
        assert answer(twin) == expected
        assert twin.steps.entropy([1, 3]) == Fraction(1, 4)
    assert "H = 1 - max p" in explain(model)
