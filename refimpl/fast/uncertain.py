"""The uncertain tree's stand-ins."""

from refimpl.core import rows
from refimpl.core.steps import Function
from refimpl.fast import intervals, masses, segments, shared
from refimpl.uncertain import binary, branches, choose, merge
from refimpl.uncertain.segments import cardinalities, segment_cuts

STAND_INS: dict[Function, Function] = {
    **shared.STAND_INS,
    rows.training_rows: intervals.training_rows,
    rows.column: masses.column,
    rows.missing: masses.missing,
    rows.class_counts: masses.class_counts,
    branches.divide: intervals.divide,
    cardinalities: masses.cardinalities,
    segment_cuts: segments.segment_cuts,
    merge.merged_cuts: segments.merged_cuts,
    binary.binary_cuts: segments.binary_cuts,
    choose.has_candidate: segments.has_candidate,
    choose.winner: segments.winner,
}
