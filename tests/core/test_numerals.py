from decimal import Decimal
from fractions import Fraction

import pytest

from refimpl.core.errors import InvalidData
from refimpl.core.numerals import read_number, show_rounded, show_value, write_number


@pytest.mark.parametrize(
    ("given", "number"),
    [
        ("0.1", Fraction(1, 10)),
        (0.1, Fraction(1, 10)),
        (Decimal("0.1"), Fraction(1, 10)),
        ("-.5e1", -5),
        ("+3.", 3),
        ("1E-6", Fraction(1, 10**6)),
        ("-10/4", Fraction(-5, 2)),
        ("1e400", 10**400),
        ("1e-0007", Fraction(1, 10**7)),
    ],
)
def test_reading(given, number):
    assert read_number(given) == number


@pytest.mark.parametrize(
    "given", ["", ".", "e5", "1_0", " 1", "1\n", "١", "1/0", "1/-2", "nan", float("inf"), True, []]
)
def test_not_a_number(given):
    with pytest.raises(InvalidData):
        read_number(given)


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (Fraction(5, 14), "5/14"),
        (10**15 - 1, "999999999999999"),
        (Fraction(1, 3 * 10**15), "3.3333333333333333e-16"),
        (Fraction(2 * 10**9000 + 1, -3 * 10**9000), "-0.66666666666666667"),
    ],
    ids=["fraction", "integer", "small", "long"],
)
def test_writing(number, text):
    assert write_number(number) == text


def test_showing():
    assert show_value(Fraction("41592.99999999999")) == "41592.99999999999"
    assert show_value(Fraction(1, 3)) == "1/3"
    assert show_value(1200) == "1200"
    assert show_rounded(Fraction(2, 3)) == "0.6667"
    assert show_rounded(123456) == "123456"
