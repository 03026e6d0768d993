"""The stand-ins for the plain functions of `core/`, which every method may use."""

from refimpl.core import cuts as plain_cuts
from refimpl.core import flow as plain_flow
from refimpl.core import information as plain_information
from refimpl.core import rows, shares
from refimpl.core.steps import Function
from refimpl.fast import counting, cuts, flow, information
from refimpl.fast.rows import PackedRows

STAND_INS: dict[Function, Function] = {
    plain_information.entropy: information.entropy,
    plain_information.conditional_entropy: information.conditional_entropy,
    plain_information.gain: information.gain,
    plain_cuts.best_cut: cuts.best_cut,
    plain_flow.prediction: flow.prediction,
    plain_flow.probabilities: flow.probabilities,
    rows.training_rows: lambda _, table: PackedRows.of(table),
    rows.column: counting.column,
    rows.missing: counting.missing,
    rows.known_values: counting.known_values,
    rows.class_counts: counting.class_counts,
    rows.value_counts: counting.value_counts,
    rows.partition: counting.partition,
    shares.total_weight: counting.total_weight,
    shares.share_out: counting.share_out,
}
