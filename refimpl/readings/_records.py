"""What a saved model says of its readings. It is names and text, and never runs a user's file."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple, NoReturn

from refimpl.core.errors import InvalidData, InvalidParameter, quoted
from refimpl.core.options import option
from refimpl.core.steps import Reading, Steps
from refimpl.readings import Readings, load, names, shipped
lazy from refimpl.core.guard import FaultyReading


class Record(NamedTuple):
    """A shipped reading has just its `name`. A user's has its steps' `formulas` too."""

    name: str
    formulas: Mapping[str, str] | None = None
    sha256: str = ""
    """Of a file's lines, less blank ones and the spaces at their ends."""

    def written(self) -> dict[str, object]:
        """The record as JSON."""
        return {"name": self.name} if self.formulas is None else self._asdict()

    @classmethod
    def read(cls, name: object, formulas: Any = None, sha256: object = "") -> Record:
        """The record from JSON."""
        texts = None if formulas is None else {step: str(f) for step, f in formulas.items()}
        return cls(str(name), texts, str(sha256))

    def fits(self, other: Record) -> bool:
        """Whether they are one reading. A function that is in no file is known by its step."""
        if self.formulas is None or other.formulas is None:
            return self == other
        if self.sha256 and other.sha256:
            return self.sha256 == other.sha256
        return self.formulas.keys() == other.formulas.keys()


class Absent:
    """Stands for a step of a user's reading that was not given again, and refuses to run."""

    def __init__(self, step: str, formula: str, record: Record, place: str) -> None:
        self.step, self.__doc__, self.record, self.place = step, formula, record, place

    def __call__(self, *inputs: object) -> NoReturn:
        name = self.record.name
        how = option("reading", name) if self.record.sha256 else f"it again as {option('reading')}"
        raise FaultyReading(
            f"{self.place}: this needs the step {self.step} from {name}, which the model was "
            f"fitted with but does not hold; give {how}"
        )


def record_of(reading: Reading, method: str) -> Record:
    """What identifies a reading, as far as it concerns this method."""
    if reading.shipped and reading.name in names():
        return Record(reading.name)
    for step in reading.steps.values():
        if isinstance(step, Absent):
            return step.record
    steps = Steps(method, [reading])
    lines = b"\n".join(filter(None, map(bytes.rstrip, reading.source.splitlines())))
    digest = sha256(lines).hexdigest() if lines else ""
    return Record(reading.name, {name: steps.formula(name) for name in steps.replaced}, digest)


def restored(records: Sequence[Record], method: str, given: Readings, place: str) -> list[Reading]:
    """The model's readings, in their order. Any that is given must be one of them."""
    found: dict[int, Reading] = {}
    for reading in load(given):
        own = record_of(reading, method)
        matches = [i for i, record in enumerate(records) if record.fits(own)]
        if not matches:
            had = [record.name for record in records] or ["no reading"]
            problem = (
                f"but {own.name} has changed since" if own.name in had else f"not with {own.name}"
            )
            raise InvalidParameter(
                f"{place} was fitted with {' and '.join(had)}, {problem}; fit it again"
            )
        found[min(matches, key=found.__contains__)] = reading
    return [found.get(i) or _alone(record, method, place) for i, record in enumerate(records)]


def _alone(record: Record, method: str, place: str) -> Reading:
    if record.formulas is not None:
        steps = {step: Absent(step, text, record, place) for step, text in record.formulas.items()}
        return Reading(record.name, steps, [method])
    if record.name not in names():
        raise InvalidData(
            f"{place}: the model has the reading {quoted(record.name)}, which this refimpl "
            "does not; a newer refimpl may have saved it"
        )
    return shipped(record.name)
