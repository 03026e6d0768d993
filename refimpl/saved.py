"""Saved models: step 11 of the uncertain patent [claim], for all four methods.

A file is versioned JSON with exact numbers and a checksum. It holds what prediction needs, and not
the records of why each node is what it is.
"""

import json
import os
from collections.abc import Iterator, Mapping
from fractions import Fraction
from hashlib import sha256
from pathlib import Path
from typing import Any, cast

from refimpl import methods
from refimpl.core.errors import InvalidData, quoted
from refimpl.core.parameters import read_settings
from refimpl.core.schema import Attribute, Schema
from refimpl.core.table import Table
from refimpl.core.tree import Node, Split
from refimpl.exact import Rational, ratio
from refimpl.methods import AnyModel
from refimpl.read.files import read_bytes, write_atomically

FORMAT = "refimpl-model"
VERSION = 1

_LONGEST_DECIMAL = 2000
"""In bits. Python refuses to print very long integers in decimal, so longer ones are in hex."""

Json = dict[str, Any]


def save_model(model: AnyModel, path: str | os.PathLike[str]) -> None:
    """Write the model to a file. If that fails, a file that was there before is left whole."""
    schema = model.schema
    content: Json = {
        "format": FORMAT,
        "version": VERSION,
        "method": model.method,
        "target": schema.target,
        "classes": schema.classes,
        "attributes": [attribute._asdict() for attribute in schema.attributes],
        "params": _write_params(model.settings),
        "nodes": [_write_node(node) for node in model.tree.walk()],
    }
    if (selection := getattr(model, "selection", None)) and model.table:
        content["selected"] = selection.selected
        content["cases"] = _write_cases(model.table)
        content["ids"] = model.table.ids
    content["sha256"] = _checksum(content)
    write_atomically(Path(path), _one_item_a_line(content))


def load_model(path: str | os.PathLike[str]) -> AnyModel:
    """Read a model that `save_model` wrote."""
    data = read_bytes(Path(path))
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        if looks_like_model(data):
            raise InvalidData(f"{path}: the model file is cut short or damaged; save it again")
        raise InvalidData(f"{path}: this is not a refimpl model; `fit --save` makes one")
    if content.get("version") != VERSION:
        raise InvalidData(
            f"{path}: the model has format version {quoted(content.get('version'))}, and this "
            f"refimpl reads version {VERSION}; a newer refimpl may have saved it"
        )
    edited = InvalidData(f"{path}: the model file has been edited or damaged; save it again")
    if content.pop("sha256", None) != _checksum(content):
        raise edited
    try:
        return _read_model(content)
    except (LookupError, TypeError, ValueError, ArithmeticError, StopIteration, RecursionError):
        raise edited from None


def looks_like_model(data: bytes) -> bool:
    """Whether a file is meant to be a saved model, be it whole or not."""
    return f'"{FORMAT}"'.encode() in data


def _checksum(content: Json) -> str:
    """Of the content and not of the bytes, so that line ends and indentation do not matter."""
    return sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _one_item_a_line(content: Json) -> str:
    def dump(name: str, value: Any) -> str:
        if name in ("attributes", "nodes", "cases") and value:
            return "[\n  " + ",\n  ".join(map(json.dumps, value)) + "\n ]"
        return json.dumps(value)

    return "{\n" + ",\n".join(f' "{k}": {dump(k, v)}' for k, v in content.items()) + "\n}\n"


def _write_number(number: Rational) -> int | str:
    """A JSON integer if any parser keeps it whole; otherwise a string, "5/14" or "0x…/0x…"."""
    above, below = number.numerator, number.denominator
    if below == 1 and abs(above) < 2**53:
        return above
    if max(above.bit_length(), below.bit_length()) > _LONGEST_DECIMAL:
        return f"{above:#x}/{below:#x}"
    return f"{above}/{below}"


def _read_number(saved: int | str) -> Rational:
    if isinstance(saved, int):
        return saved
    above, below = saved.split("/")
    return ratio(int(above, 0), int(below, 0))


def _write_params(value: Any) -> Any:
    """Settings as plain JSON. A number that is no small integer is `{"exact": …}`."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {name: _write_params(each) for name, each in value.items()}
    if isinstance(value, tuple):
        return list(map(_write_params, value))
    if isinstance(value, (int, Fraction)) and isinstance(saved := _write_number(value), str):
        return {"exact": saved}
    return value


def _read_params(saved: Any) -> Any:
    if isinstance(saved, list):
        return list(map(_read_params, saved))
    if not isinstance(saved, dict):
        return saved
    if isinstance(saved.get("exact"), str):
        return _read_number(saved["exact"])
    return {name: _read_params(each) for name, each in saved.items()}


def _write_node(node: Node) -> Json:
    """One node. Those of its `branches` that are true follow it, each with all below it."""
    saved: Json = {"counts": list(map(_write_number, node.counts)), "label": node.label}
    if node.split is None:
        return saved | {"stop": node.stop}
    saved["attribute"] = node.split.attribute
    if node.split.cuts is not None:
        saved["cuts"] = list(map(_write_number, node.split.cuts))
    if node.shares is not None:
        saved["shares"] = list(map(_write_number, node.shares))
    return saved | {"branches": [child is not None for child in node.children]}


def _read_node(nodes: Iterator[Json]) -> Node:
    saved = next(nodes)
    counts, cuts, shares = (
        tuple(map(_read_number, saved[name])) if name in saved else None
        for name in ("counts", "cuts", "shares")
    )
    if "stop" in saved:
        return Node(counts or (), saved["label"], stop=saved["stop"])
    children = [_read_node(nodes) if present else None for present in saved["branches"]]
    split = Split(saved["attribute"], cuts)
    return Node(counts or (), saved["label"], split=split, children=children, shares=shares)


def _write_cases(table: Table) -> list[list[Any]]:
    """Each case as its row number, its values and its class."""
    return [
        [number, *[_write_number(c) if isinstance(c, (int, Fraction)) else c for c in cells]]
        for number, cells in zip(
            table.row_numbers, map(table.cells, range(len(table))), strict=True
        )
    ]


def _read_cases(content: Json, schema: Schema) -> Table:
    numbers, *columns = zip(*content["cases"], strict=True)
    for position, attribute in enumerate(schema.attributes):
        if attribute.kind == "numeric":
            read = {c: None if c is None else _read_number(c) for c in set(columns[position])}
            columns[position] = tuple(map(read.__getitem__, columns[position]))
    table = Table(schema, zip(*columns, strict=True), content["ids"])
    table.row_numbers = list(numbers)
    return table


def _read_model(content: Json) -> AnyModel:
    package = methods.package(content["method"])
    attributes = [
        Attribute(a["name"], a["kind"], tuple(a["values"])) for a in content["attributes"]
    ]
    schema = Schema(attributes, content["classes"], content["target"])
    settings = read_settings(package.Settings, _read_params(content["params"]))
    tree = _read_node(iter(content["nodes"]))
    if content["method"] == "case-based":
        from refimpl.case_based import Model
        from refimpl.case_based.select_features import Selection

        selection = Selection(tuple(content["selected"]))
        return Model(_read_cases(content, schema), settings, tree, selection)
    return cast(AnyModel, package.Model(schema, settings, tree))
