"""Every refusal that refimpl makes. `code` is the error's name in the protocol."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
lazy from difflib import get_close_matches

from refimpl.exact import TooClose


class RefimplError(ValueError):
    """Bad input. The message names the cause and, where there is one, the place."""

    code = "invalid-request"

    @classmethod
    def unless_among(cls, name: object, known: Collection[str], complaint: str) -> None:
        """Refuse a name that is not one of those known, and say which may have been meant."""
        if not isinstance(name, str) or name not in known:
            raise cls(f"{complaint} {quoted(name)}{did_you_mean(name, known)}")


class InvalidRequest(RefimplError):
    """A request, file or command that is not of the form asked for."""


class EmptyTrainingSet(RefimplError):
    """No row has a class: the patents' "failure"."""

    code = "empty-training-set"


class InvalidData(RefimplError):
    """A table or a query that does not fit its attributes."""

    code = "invalid-data"


class InvalidParameter(RefimplError):
    """A parameter that is unknown, of the wrong type or out of range."""

    code = "invalid-parameter"


class LimitExceeded(RefimplError):
    """Input past one of the limits in `core.limits`."""

    code = "limit-exceeded"


@contextmanager
def refusing() -> Iterator[None]:
    """Around a block, or on a function: running out of digits or memory is a `LimitExceeded`."""
    try:
        yield
    except TooClose as error:
        raise LimitExceeded(str(error)) from None
    except MemoryError:
        raise LimitExceeded("this needs more memory than there is; try fewer rows") from None


def within(place: str, read: Callable[[Any], Any], value: object, data: bool = False) -> Any:
    """Read a parameter, or else `data`, and put its place in front of any refusal."""
    try:
        return read(value)
    except RefimplError as error:
        kind = InvalidParameter if isinstance(error, InvalidData) and not data else type(error)
        raise kind(f"{place}: {error}") from None


def quoted(value: object) -> str:
    """A user's value as it appears in a message: in quotes if it is text, and never long."""
    try:
        text = repr(value)
    except ValueError, RecursionError:  # an integer too long, or a list too deep, to print
        return f"a very large {type(value).__name__}"
    return text if len(text) <= 60 else f"{text[:45]}…{text[-10:]}"


def counted(count: int, one: str, many: str = "") -> str:
    """`1 leaf`, `2,000 leaves`."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def some(items: Sequence[object], most: int = 5) -> str:
    """The first few items, for a message."""
    return ", ".join(map(str, items[:most])) + ", …" * (len(items) > most)


def did_you_mean(word: object, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known name, or the first few."""
    names = list(known)
    folded = {name.casefold(): name for name in reversed(names)}
    if isinstance(word, str) and (close := get_close_matches(word[:200].casefold(), folded, n=1)):
        return f"; did you mean {quoted(folded[close[0]])}?"
    return f"; expected one of {some(list(map(quoted, names[:13])), 12)}" if names else ""
