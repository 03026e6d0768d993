"""Reading and writing whole files, with refusals in place of the system's exceptions."""

import os
import sys
from pathlib import Path
from unicodedata import normalize

from refimpl.core.errors import InvalidData, InvalidRequest, did_you_mean, quoted
from refimpl.core.options import option
from refimpl.toys import TOYS, toy_path

Source = str | os.PathLike[str]

_UNSEEN = {"\ufeff": "", "\u200b": "", "\xa0": " ", "\r\r\n": "\n", "\r\n": "\n", "\r": "\n"}


def as_path(given: object, advice: str = "") -> Path:
    """A path that a caller gave."""
    if not isinstance(given, (str, os.PathLike)) or "\0" in str(given):
        raise InvalidRequest(f"expected a path, not {quoted(given)}{advice}")
    return Path(given)


def read_bytes(path: Path) -> bytes:
    """The file's content."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise InvalidRequest(f"cannot read {path}: {error.strerror}") from None


def table_text(source: Source, encoding: str) -> tuple[str, str]:
    """What messages call a path, a bundled set or `-`, and its text."""
    path, name = as_path(source, "; `make_table` takes rows"), os.fspath(source)
    if source == "-":
        name, data = "standard input", sys.stdin.buffer.read() if sys.stdin else b""
    elif isinstance(source, str) and (toy := toy_path(source)):
        data, encoding = read_bytes(toy), "utf-8"
    elif name.isalpha() and not os.path.exists(name):  # noqa: PTH110, as Path.exists may raise
        raise InvalidRequest(f"no file or bundled set is called {name}{did_you_mean(name, TOYS)}")
    else:
        data = read_bytes(path)
    advice = f"save the table as CSV in UTF-8, or give {option('encoding')} (cp1252, utf-16, …)"
    return name, decode(data, name, advice, encoding)


def decode(data: bytes, name: str, advice: str, encoding: str = "utf-8") -> str:
    """The text, with one kind of line end and of space, and one form of each accented letter."""
    try:
        if "\0" in (text := data.decode(encoding)):
            raise UnicodeError
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", data.find(0))) + 1
        raise InvalidData(f"{name}, line {line}: this is not {encoding} text; {advice}") from None
    except (LookupError, TypeError, ValueError):
        raise InvalidRequest(f"unknown encoding {quoted(encoding)}") from None
    for unseen, plain in _UNSEEN.items():
        text = text.replace(unseen, plain)
    return normalize("NFC", text)


def write_atomically(path: Path, text: str) -> None:
    """Write UTF-8 text beside the file, then swap it in: the file is never left half written."""
    real = Path(os.path.realpath(path))
    draft = real.parent / f".{real.name[:100]}.{os.urandom(6).hex()}.tmp"
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be swapped out
            path.write_text(text, encoding="utf-8")
            return
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            if real.exists():
                draft.chmod(real.stat().st_mode)
            print(text, end="", file=file, flush=True)
            os.fsync(file.fileno())
        draft.replace(real)
    except OSError as error:
        raise InvalidRequest(f"cannot write {path}: {error.strerror}") from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()
