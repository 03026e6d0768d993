"""Measures a division on its rough masses, leaving the exact ones for when a tie calls for them."""

from collections.abc import Callable

from refimpl.core.information import Branches, sizes
from refimpl.exact import Real, deferred, shifted
from refimpl.uncertain.branches import Division

Measure = Callable[[Branches], Real]

ROUGH_ERROR = 1e-13
"""What rough masses can move an entropy or a gain by."""
SHARE_ERROR = 1e-9
"""The same for each share, which the rough masses take unrounded, were all the mass missing.

Rounding moves a share by under 10⁻¹², and moving a part δ of the mass moves an entropy by about
δ·log₂(classes/δ). So the error falls with the missing part, until that logarithm begins to tell.
"""
LEAST_MISSING_PART = 1e-3


def measure(division: Division, *measures: Measure) -> list[Real]:
    """Each measure of `division.branches`."""
    rough, error = division.rough, ROUGH_ERROR
    if division.missing:
        rough, missing_part = _shared_out(division)
        error = SHARE_ERROR * len(rough) * max(missing_part, LEAST_MISSING_PART)
    found = [(each(rough), each) for each in measures]
    return [deferred(x.approx, x.error + error, _exactly, each, division) for x, each in found]


def _exactly(measure: Measure, division: Division) -> Real:
    return measure(division.branches)


def _shared_out(division: Division) -> tuple[Branches, float]:
    """The rough masses with the missing ones shared out, and what part of all those are."""
    sample, known = division.sample, sizes(division.rough)
    missing = [0] * len(sample.counts)
    for row in division.missing:
        missing[row.label] += shifted(row.weight, sample.places)
    total = sum(known)
    branches = [
        [mass + extra * size // total for mass, extra in zip(masses, missing, strict=True)]
        for masses, size in zip(division.rough, known, strict=True)
    ]
    return branches, float(sum(missing) / (total + sum(missing)))
