"""What differs between a command and a call from Python: how options are named, and progress."""

from collections.abc import Callable
from contextvars import ContextVar
lazy from shlex import quote

from refimpl.core.errors import quoted

AS_FLAGS = ContextVar("AS_FLAGS", default=False)
"""True while a command runs."""
PROGRESS: ContextVar[Callable[[str], None]] = ContextVar("progress", default=lambda _: None)
"""Where a long fit says how far it is: nowhere, unless a command has a terminal."""


def option(name: str, value: str | bool | None = None) -> str:
    """`not_missing='NA'` or `--not-missing NA`; `pairs=False` or `--no-pairs`."""
    if not AS_FLAGS.get():
        return f"{name}=" + ("" if value is None else quoted(value))
    flag = "--" + "no-" * (value is False) + name.replace("_", "-")
    if not isinstance(value, str):
        return flag
    return flag + ("=" if value.startswith("--") else " ") + quote(value)
