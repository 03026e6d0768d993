"""Parameter files: TOML, with each number exactly as it is written."""

from decimal import Decimal, InvalidOperation
from typing import Any

from refimpl.core.errors import InvalidParameter
from refimpl.core.options import option
from refimpl.read.files import Source, as_path, decode, read_bytes

_ADVICE = 'write name = value, as in 0.5, true, "word" or "5%"; quote a name that is not ASCII'


def read_params(path: Source) -> dict[str, Any]:
    """Read a TOML file of parameters, for `fit(table, **params)`."""
    import tomllib

    text = decode(read_bytes(as_path(path)), str(path), "save the file as UTF-8")
    if not text.strip():  # more likely a failed save than a wish for the defaults
        raise InvalidParameter(f"{path}: the file is empty")
    try:
        content = tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise InvalidParameter(f"{path}: this is not valid TOML: {error}; {_ADVICE}") from None
    except (ValueError, RecursionError, InvalidOperation):
        raise InvalidParameter(f"{path}: a number is too long, or a list too deep") from None
    params = {key.replace("-", "_"): value for key, value in content.items()}
    if len(params) < len(content):
        raise InvalidParameter(f"{path}: a parameter is given twice, once with - and once with _")
    if "reading" in params:  # `fit(table, **params)` would run the file that it names
        raise InvalidParameter(f"{path}: a reading is code, so give it with {option('reading')}")
    return params
