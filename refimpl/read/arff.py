"""Dense ARFF, by the rules of Weka's reader: commas and spaces both separate, and % comments."""

import re

from refimpl.core.errors import InvalidData, counted, did_you_mean, quoted
from refimpl.read.columns import check_names
from refimpl.read.sheet import Field, Sheet

_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")
_TOKEN = re.compile(_QUOTED.pattern + r"""|[%'"].*|[{}]|[^\0- ,{}%'"]+""")
_NEEDS_CARE = re.compile(r"""['"%{}]|[^\S \t]""")
_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?").fullmatch
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_NUMERIC = ("numeric", "real", "integer")
_TYPES = (*_NUMERIC, "string", "date")


def read_arff(sheet: Sheet, text: str) -> None:
    """The file's columns, with the types that it declares."""
    declared: list[tuple[str, str | tuple[str, ...]]] = []
    rows: dict[int, list[str]] | None = None
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if not (tokens := _tokens(line)):
                continue
            keyword = tokens[0].lower()
            if rows is not None:
                rows[number] = _row(tokens, len(declared))
            elif keyword == "@attribute":
                declared.append(_attribute(tokens))
            elif keyword == "@data" and len(tokens) == 1:
                rows = {}
            elif keyword != "@relation":
                expected = "@relation, @attribute, or @data on a line of its own"
                raise InvalidData(f"expected {expected}, not {quoted(line.strip())}")
        except InvalidData as error:
            raise InvalidData(f"line {number}: {error}") from None
    if rows is None:
        raise InvalidData("the file has no @data line")
    sheet.lines, sheet.options["decimal"] = list(rows), "."
    columns = zip(*rows.values(), strict=True) if rows else [()] * len(declared)
    for (name, kind), keys in zip(declared, columns, strict=True):
        gone = ("?", "NaN") if kind == "numeric" else ("?",)
        cells = {token: _text(token) for token in dict.fromkeys(keys) if token not in gone}
        sheet.fields.append(field := Field(sheet, name, keys, cells, kind))
        if kind == "numeric" and (odd := [t for t in field.known().samples if not _NUMBER(t)]):
            raise field.refusal(odd[0], "is not a number")
    check_names(sheet)


def _tokens(line: str) -> list[str]:
    """Words, braces, and quoted texts with their quotes still on."""
    if not _NEEDS_CARE.search(line):
        return line.replace(",", " ").split()
    tokens: list[str] = [token for token in _TOKEN.findall(line) if token[0] != "%"]
    if tokens and tokens[-1][0] in "'\"" and not _QUOTED.fullmatch(tokens[-1]):
        raise InvalidData("a quote opens and is not closed")
    return tokens


def _text(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), token[1:-1])


def _attribute(tokens: list[str]) -> tuple[str, str | tuple[str, ...]]:
    if len(tokens) < 3:
        raise InvalidData("@attribute needs a name and a type")
    name, kind = _text(tokens[1]), tokens[2].lower()
    if kind == "{":
        if tokens[-1] != "}" or tokens.count("{") + tokens.count("}") > 2:
            raise InvalidData(f"the values of {quoted(name)} must end with }} on the same line")
        return name, tuple(map(_text, tokens[3:-1]))
    if kind == "relational":
        raise InvalidData(f"{quoted(name)} is a relational attribute, which is not supported")
    if kind not in _TYPES:
        advice = "; a name with spaces needs quotes" if tokens[3:] else did_you_mean(kind, _TYPES)
        raise InvalidData(f"unknown type {quoted(tokens[2])}{advice}")
    return name, "numeric" if kind in _NUMERIC else kind


def _row(tokens: list[str], width: int) -> list[str]:
    if tokens[0] == "{":
        raise InvalidData("sparse rows are not supported; save the file as dense ARFF")
    if tokens[-1] == "}":
        raise InvalidData("row weights, such as {2}, are not supported")
    if len(tokens) != width:
        advice = "write ? for a missing one" if len(tokens) < width else "quote one with spaces"
        raise InvalidData(f"expected {counted(width, 'value')}, found {len(tokens)}; {advice}")
    return tokens
