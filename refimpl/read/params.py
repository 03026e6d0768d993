"""Parameter files: TOML, with each number exactly as it is written."""

import re
import tomllib
from decimal import Decimal, InvalidOperation
from typing import Any

from refimpl.core.errors import InvalidParameter, quoted
from refimpl.core.options import option
from refimpl.read.files import as_path, read_bytes
from refimpl.read.sources import Source, decode, source_name

_ADVICE = {
    r"[“”‘’]": 'TOML needs straight quotes (")',
    r"=\s*(True|False|TRUE|FALSE|yes|no)\b": "write true or false",
    r"=\s*[0-9]+,[0-9]": "the decimal mark is a point",
    r"=\s*\.[0-9]": "write a 0 before the point",
    r"=\s*([0-9.]+ ?%|[0-9]+/[0-9]|(?!true|false)[^\W\d])": 'quote a word, "5%" or "1/3"',
    r"^\s*[\w-]+\s*:": "write name = value",
    r"^\s*[^\"'=#\[{]*([^\0-\x7f]|\w \w)[^=]*=": "quote a name that has spaces or is not ASCII",
}


def read_toml(source: Source) -> dict[str, Any]:
    """The parameters by name. As on the command line, `min-support` is `min_support`."""
    name = source_name(source)
    text = decode(read_bytes(as_path(source)), name, advice="save the file as UTF-8")
    if not text.strip():  # more likely a failed save than a wish for the defaults
        raise InvalidParameter(f"{name}: the file is empty")
    try:
        content = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError, InvalidOperation) as error:
        raise InvalidParameter(_complaint(name, text, error)) from None
    params = {key.replace("-", "_"): value for key, value in content.items()}
    if len(params) < len(content):
        raise InvalidParameter(f"{name}: a parameter is given twice, once with - and once with _")
    if "reading" in params:  # `fit(table, **params)` would run the file that it names
        raise InvalidParameter(f"{name}: a reading is code, so give it with {option('reading')}")
    tests = params.get("tests")
    for key, test in tests.items() if isinstance(tests, dict) else ():
        if not isinstance(test, dict):
            raise InvalidParameter(
                f"{name}: {quoted(key)} stands under [tests], where each line is like "
                "x = { cost = 5 }; if it is a parameter, move it to the top of the file"
            )
    return params


def _complaint(name: str, text: str, error: Exception) -> str:
    if not isinstance(error, tomllib.TOMLDecodeError):
        return f"{name}: a number is too long, or a list is nested too deeply"
    found = re.fullmatch(r"(.*) \(at (line (\d+), column \d+)\)", str(error))
    if not found:
        return f"{name}: this is not valid TOML: {error}"
    line = text.split("\n")[int(found[3]) - 1][:1000]
    advice = next((f"; {tip}" for sign, tip in _ADVICE.items() if re.search(sign, line)), "")
    return f"{name}, {found[2]}: this is not valid TOML: {found[1]}{advice}"
