"""The uncertain tree's stand-ins."""

from refimpl.core import rows
from refimpl.core.steps import Function
from refimpl.fast import intervals, segments, shared
from refimpl.uncertain import binary, branches, choose, merge
from refimpl.uncertain.segments import cardinalities, segment_cuts

STAND_INS: dict[Function, Function] = {
    **shared.STAND_INS,
    rows.training_rows: intervals.training_rows,
    **dict.fromkeys([branches.divide, cardinalities, segment_cuts], shared.by_method),
    merge.merged_cuts: segments.merged_cuts,
    binary.binary_cuts: segments.binary_cuts,
    choose.has_candidate: segments.has_candidate,
    choose.winner: segments.winner,
}
