"""Reading and writing whole files, with refusals in place of the system's exceptions."""

import os
from pathlib import Path

from refimpl.core.errors import InvalidRequest, quoted


def as_path(given: object) -> Path:
    """A path that a caller gave."""
    if not isinstance(given, (str, os.PathLike)) or "\0" in str(given):
        raise InvalidRequest(f"expected a path, not {quoted(given)}")
    return Path(given)


def read_bytes(path: Path) -> bytes:
    """The file's content."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise InvalidRequest(f"cannot read {path}: {error.strerror}") from None


def write_atomically(path: Path, text: str) -> None:
    """Write UTF-8 text beside the file, then swap it in: the file is never left half written."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be swapped out
            path.write_text(text, encoding="utf-8")
        else:
            _swap_in(Path(os.path.realpath(path)), text)
    except OSError as error:
        raise InvalidRequest(f"cannot write {path}: {error.strerror}") from None


def _swap_in(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name[:100]}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
