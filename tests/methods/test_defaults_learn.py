"""With no parameter given, each method learns many classes, and a rare one."""

from random import Random
from string import ascii_lowercase

import pytest

import refimpl
from refimpl.methods import METHODS
from tests.tables import table

SIDE = 1000
CORNER = SIDE // 5


def in_bands(x, y):
    """26 classes side by side along x; y says nothing."""
    return ascii_lowercase[26 * x // SIDE]


def in_cells(x, y):
    """26 classes in a grid of 13 by 2, so that both attributes are needed."""
    return ascii_lowercase[13 * x // SIDE + 13 * (2 * y // SIDE)]


def in_a_corner(x, y):
    """A class of 4%, which is the majority on neither side of any single cut."""
    return "rare" if x < CORNER and y < CORNER else "common"


def recalls(method, label_of):
    """For each class, the part of its unseen rows that the method gets right."""
    random = Random(0)
    points = [(random.randrange(SIDE), random.randrange(SIDE)) for _ in range(2600)]
    model = refimpl.fit(method, table("xx", [[*p, label_of(*p)] for p in points[:1300]]))
    right = {}
    for point in points[1300:]:
        label = label_of(*point)
        right.setdefault(label, []).append(model.predict(point).label == label)
    return {label: sum(each) / len(each) for label, each in right.items()}


def least_recall(method):
    """Where two attributes mark a class out, merging may cost it up to 1/4 of its rows in each."""
    return (3 / 4) ** 2 if method == "uncertain" else 0.85


@pytest.mark.parametrize("method", METHODS)
def test_26_classes_side_by_side(method):
    found = recalls(method, in_bands)
    assert len(found) == 26
    assert min(found.values()) >= 0.85


@pytest.mark.parametrize("method", METHODS)
def test_26_classes_in_a_grid(method):
    found = recalls(method, in_cells)
    assert len(found) == 26
    assert min(found.values()) >= least_recall(method)


@pytest.mark.parametrize("method", METHODS)
def test_a_rare_class_in_a_corner(method):
    found = recalls(method, in_a_corner)
    assert found["rare"] >= least_recall(method)
    assert found["common"] >= 0.99
