"""The test for noise, and that the published figures are still the ones that we would measure."""

import json
from pathlib import Path

import pytest

from tests.results import experiments
from tests.results.noise import sign

FIGURES = json.loads((Path(__file__).parents[2] / "docs/results.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("shift", "expected"), [(1.09, 0), (1.1, 1), (-1.1, -1), (0, 0)])
def test_a_difference_is_clear_just_past_the_noise(shift, expected):
    # The variance is 10/9, so the noise is 2.262 × √(19/90 × 10/9) = 1.0955.
    assert sign([shift + 1, shift - 1] * 5, [0] * 10) == expected


def test_equal_folds_are_no_win():
    assert sign([70] * 10, [70] * 10) == 0


@pytest.mark.parametrize(
    ("experiment", "name"),
    [("plain", "arff/glass"), ("costs", "hepatitis"), ("intervals", "car_models")],
)
def test_a_set_of_each_experiment_is_up_to_date(public_data, experiment, name):
    found = getattr(experiments, experiment)(public_data, name)
    assert found == FIGURES[experiment][name.split("/")[-1]]
