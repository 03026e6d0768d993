"""Reading and writing whole files, with refusals in place of the system's exceptions."""

import os
import sys
from unicodedata import normalize

from refimpl.core.errors import InvalidData, InvalidRequest, did_you_mean, quoted
from refimpl.core.options import option
from refimpl.toys import TOYS, toy_path

Source = str | os.PathLike[str]

_UNSEEN = {"\ufeff": "", "\u200b": "", "\xa0": " ", "\r\r\n": "\n", "\r\n": "\n", "\r": "\n"}


def as_path(given: object, advice: str = "") -> str:
    """A path that a caller gave."""
    if not isinstance(given, (str, os.PathLike)) or "\0" in str(given):
        raise InvalidRequest(f"expected a path, not {quoted(given)}{advice}")
    return os.fsdecode(given)


def read_bytes(path: Source) -> bytes:
    """The file's content."""
    try:
        with open(as_path(path), "rb") as file:
            return file.read()
    except OSError as error:
        raise InvalidRequest(f"cannot read {path}: {error.strerror}") from None


def table_text(source: Source, encoding: str) -> tuple[str, str]:
    """What messages call a path, a bundled set or `-`, and its text."""
    name = as_path(source, "; `make_table` takes rows")
    if source == "-":
        if sys.stdin is None:
            raise InvalidRequest("standard input is closed")
        name, data = "standard input", sys.stdin.buffer.read()
    elif isinstance(source, str) and (toy := toy_path(source)):
        data, encoding = read_bytes(toy), "utf-8"
    elif name.isalpha() and not os.path.exists(name):
        raise InvalidRequest(f"no file or bundled set is called {name}{did_you_mean(name, TOYS)}")
    else:
        data = read_bytes(name)
    advice = f"save the table as CSV in UTF-8, or give {option('encoding')} (cp1252, utf-16, …)"
    return name, decode(data, name, advice, encoding)


def decode(data: bytes, name: str, advice: str, encoding: str = "utf-8") -> str:
    """The text, with one kind of line end and of space, and one form of each accented letter."""
    try:
        if (zero := (text := data.decode(encoding)).find("\0")) >= 0:
            raise UnicodeDecodeError(encoding, data, zero, zero, "a zero byte")
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        what = f"this is not {encoding} text ({getattr(error, 'reason', error)})"
        raise InvalidData(f"{name}, line {line}: {what}; {advice}") from None
    except LookupError, TypeError, ValueError:
        raise InvalidRequest(f"unknown encoding {quoted(encoding)}") from None
    for unseen, plain in _UNSEEN.items():
        text = text.replace(unseen, plain)
    return normalize("NFC", text)


def write_atomically(path: Source, text: str) -> None:
    """Write UTF-8 text beside the file, then swap it in: the file is never left half written."""
    folder, name = os.path.split(real := os.path.realpath(as_path(path)))
    draft = os.path.join(folder, f".{name[:100]}.{os.urandom(6).hex()}.tmp")
    special = os.path.exists(path) and not os.path.isfile(path)  # a device or a pipe stays
    try:
        with open(path if special else draft, "w", encoding="utf-8", newline="\n") as file:
            if os.path.isfile(path):
                os.chmod(draft, os.stat(real).st_mode)
            print(text, end="", file=file, flush=True)
            if special:
                return
            os.fsync(file.fileno())
        os.replace(draft, real)
    except OSError as error:
        raise InvalidRequest(f"cannot write {path}: {error.strerror}") from None
    finally:
        if os.path.exists(draft):
            os.remove(draft)
