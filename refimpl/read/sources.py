"""A path, a bundled set's name or `-`, as text."""

import os
import sys
from unicodedata import normalize

from refimpl.core.errors import InvalidData, InvalidRequest, did_you_mean, quoted
from refimpl.core.options import option
from refimpl.read.files import as_path, read_bytes
from refimpl.toys import TOYS, toy_path

Source = str | os.PathLike[str]

_NOT_TEXT = (".xlsx", ".xls", ".ods", ".numbers", ".parquet", ".zip", ".gz", ".json", ".jsonl")
_UNSEEN = {"\ufeff": "", "\u200b": "", "\xa0": " ", "\r\r\n": "\n", "\r\n": "\n", "\r": "\n"}


def source_name(source: Source) -> str:
    """What messages call the source."""
    if not isinstance(source, (str, os.PathLike)):
        raise InvalidRequest(f"expected a path, not {quoted(source)}; `make_table` takes rows")
    return "standard input" if source == "-" else os.fspath(source)


def table_text(source: Source, encoding: str) -> str:
    """The text of a table's file."""
    name = source_name(source)
    if source == "-":
        return decode(sys.stdin.buffer.read() if sys.stdin else b"", name, encoding)
    if isinstance(source, str) and (toy := toy_path(source)):
        return decode(read_bytes(toy), name)
    path = as_path(source)
    if path.suffix.lower() in _NOT_TEXT:
        raise InvalidData(f"{name}: {path.suffix} files are not read; save the table as CSV")
    if name.isalpha() and not os.path.exists(name):  # noqa: PTH110, as Path.exists may raise
        raise InvalidRequest(f"no file or bundled set is called {name}{did_you_mean(name, TOYS)}")
    return decode(read_bytes(path), name, encoding)


def decode(data: bytes, name: str, encoding: str = "utf-8", advice: str = "") -> str:
    """The text, with one kind of line end and of space, and one form of each accented letter."""
    advice = advice or f"name its encoding with {option('encoding')} (cp1252, gb18030, utf-16, …)"
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InvalidData(f"{name}, line {line}: this is not {encoding} text; {advice}") from None
    except (LookupError, TypeError, ValueError):
        raise InvalidRequest(f"unknown encoding {quoted(encoding)}") from None
    if "\0" in text:
        raise InvalidData(f"{name}: this is not {encoding} text, as it has zero bytes; {advice}")
    for unseen, plain in _UNSEEN.items():
        text = text.replace(unseen, plain)
    return normalize("NFC", text)
