"""Readings: other ways to read a lost formula. Each file here is one, just as a user's file is.

A reading defines steps by their names. It may also set `method`, to one or several, and `params`,
to other defaults. Its docstring says what it is. Only a file that the user names is ever run.
"""

import os
from collections.abc import Iterable, Mapping
from functools import cache

from refimpl.core.errors import InvalidParameter, did_you_mean, quoted
from refimpl.core.steps import Function, Reading
lazy from refimpl.readings._files import read_reading, refuse_strays

FOLDER = os.path.dirname(__file__)

Given = str | os.PathLike[str] | Function | Mapping[str, Function] | Reading
"""A shipped reading's name, a file, a function named as its step, or functions by step."""
Readings = Given | Iterable[Given] | None


def names() -> list[str]:
    """The names of the readings that ship."""
    files = [name for name in os.listdir(FOLDER) if name.endswith(".py") and name[0] != "_"]
    return sorted(name.removesuffix(".py").replace("_", "-") for name in files)


@cache
def shipped(name: str) -> Reading:
    """A reading that ships."""
    if name not in names():
        files = [f"{name}.py"] if os.path.isfile(f"{name}.py") else []
        hint = did_you_mean(name, files or names())
        raise InvalidParameter(f"unknown reading {quoted(name)}{hint}")
    return read_reading(os.path.join(FOLDER, f"{name.replace('-', '_')}.py"), name, shipped=True)


def load(given: Readings) -> list[Reading]:
    """The readings, in order. Each file is run once, here."""
    if isinstance(given, Reading):
        return [given]
    if given is None or isinstance(given, (list, tuple)):
        return [*load(each) for each in given or ()]
    if isinstance(given, str) and (given in names() or not _looks_like_a_file(given)):
        return [shipped(given)]
    if isinstance(given, (str, os.PathLike)):
        return [read_reading(os.fspath(given), os.path.basename(given))]
    if callable(given):
        name = getattr(getattr(given, "func", given), "__name__", "<lambda>")
        if name == "<lambda>":
            raise InvalidParameter('name the step that this replaces: reading={"objective": …}')
        given = {name: given}
    if not isinstance(given, Mapping) or not given:
        raise InvalidParameter(f"a reading is a name, a file or a function, not {quoted(given)}")
    refuse_strays("reading", given, methods=())
    return [Reading(f"your {', '.join(given)}", dict(given))]


def _looks_like_a_file(text: str) -> bool:
    return bool(os.path.splitext(text)[1] or os.path.dirname(text)) or os.path.isfile(text)
