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
from typing import Any

from refimpl import methods
from refimpl.core.errors import InvalidData, InvalidRequest, quoted
from refimpl.core.parameters import read_settings
from refimpl.core.schema import Attribute, Schema, Spelling
from refimpl.core.table import Table, encode
from refimpl.core.tree import Node, Split
from refimpl.exact import Rational, ratio
from refimpl.methods import AnyModel
from refimpl.model import Model, steps_for
from refimpl.read.files import read_bytes, write_atomically
from refimpl.readings import Readings
from refimpl.readings._records import Record, record_of, restored
lazy from refimpl.case_based.select_features import Selection

FORMAT = "refimpl-model"
VERSION = 2
"""Version 2 added the `spellings` and `readings`. Every earlier version must go on opening."""

_LONGEST_DECIMAL = 2000
"""In bits. Python refuses to print very long integers in decimal, so longer ones are in hex."""

_AS_IN_VERSION_1 = {"uncertain": {"merge": None}}
"""Parameters that came later, at the values by which a model of version 1 was fitted."""

Json = dict[str, Any]


def save_model(model: AnyModel, path: str | os.PathLike[str]) -> None:
    """Write the model to a file. If that fails, a file that was there before is left whole."""
    if not isinstance(model, Model):
        raise InvalidRequest(f"expected a fitted model, not {quoted(model)}")
    schema = model.schema
    content: Json = {
        "format": FORMAT,
        "version": VERSION,
        "method": model.method,
        "target": schema.target,
        "classes": schema.classes,
        "attributes": [attribute._asdict() for attribute in schema.attributes],
        "spellings": {name: _changed(spelling) for name, spelling in schema.spellings.items()},
        "params": _write_params(model.settings),
        "nodes": [_write_node(node) for node in model.tree.walk()],
    }
    if records := [record_of(each, model.method) for each in model.steps.readings]:
        content["readings"] = [record.written() for record in records]
    if (selection := getattr(model, "selection", None)) and model.table:
        content["selected"] = selection.selected
        content["cases"] = _write_cases(model.table)
        content["ids"] = model.table.ids
    content["sha256"] = _checksum(content)
    write_atomically(path, _one_item_a_line(content))


def load_model(path: str | os.PathLike[str], *, reading: Readings = None) -> AnyModel:
    """Read a model that `save_model` wrote. `reading` is what of your own it was fitted with."""
    data = read_bytes(path)
    damaged = InvalidData(f"{path}: the model file is cut short, edited or damaged; save it again")
    try:
        content = json.loads(data)
    except ValueError, RecursionError:
        content = None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        if _looks_like_model(data):
            raise damaged
        raise InvalidData(f"{path}: this is not a refimpl model, as `fit --save` writes them")
    if content.get("version") not in range(1, VERSION + 1):
        raise InvalidData(
            f"{path}: the model has format version {quoted(content.get('version'))}, and this "
            f"refimpl reads up to version {VERSION}; a newer refimpl may have saved it"
        )
    if content.pop("sha256", None) != _checksum(content):
        raise damaged
    try:
        model: AnyModel = _read_model(content)
        records = [Record.read(**each) for each in content.get("readings", [])]
    except ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError:
        raise damaged from None
    model.steps = steps_for(model.method, restored(records, model.method, reading, str(path)))
    return model


def check_destination(name: str) -> None:
    """Refuse a place for `--save` before the fit. A slip such as `data.csv` must cost no data."""
    path, folder = Path(name), Path(os.path.realpath(name)).parent
    if path.is_dir() or name.endswith(("/", os.sep)):
        raise InvalidRequest(f"cannot write {name}: it names a folder")
    if path.exists() and not path.is_file():  # a device or a pipe is written as it is
        return
    if path.exists() and (content := read_bytes(path)) and not _looks_like_model(content):
        raise InvalidRequest(f"{path} exists and is not a model; choose another name for --save")
    if not folder.is_dir():
        raise InvalidRequest(f"cannot write {name}: there is no folder {path.parent}")
    if not os.access(folder, os.W_OK):
        raise InvalidRequest(f"cannot write {name}: its folder is not writable")


def _looks_like_model(data: bytes) -> bool:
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


def _changed(spelling: Spelling) -> Json:
    return {name: value for name, value in spelling._asdict().items() if value}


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
    saved = next(nodes, {})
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
    rows = ([number, *table.cells(row)] for row, number in enumerate(table.row_numbers))
    return [[_write_number(c) if isinstance(c, (int, Fraction)) else c for c in r] for r in rows]


def _read_cases(content: Json, schema: Schema) -> Table:
    numbers, *saved, classes = zip(*content["cases"], strict=True)
    columns = []
    for attribute, cells, positions in zip(schema.attributes, saved, schema.positions, strict=True):
        numerals = {*cells} - {None} if attribute.kind == "numeric" else ()
        values = {cell: _read_number(cell) for cell in numerals} | positions
        columns.append(encode(attribute, cells, values))
    labels = list(map(schema.classes.index, classes))
    return Table.of_columns(schema, columns, labels, list(numbers), content["ids"])


def _read_model(content: Json) -> Any:
    package = methods.package(content["method"])
    attributes = [Attribute(**a | {"values": tuple(a["values"])}) for a in content["attributes"]]
    spellings = {name: Spelling(**each) for name, each in content.get("spellings", {}).items()}
    schema = Schema(attributes, content["classes"], content["target"], spellings)
    params = _read_params(content["params"])
    if content["version"] == 1:
        params |= _AS_IN_VERSION_1.get(content["method"], {})
    settings = read_settings(package.Settings, params)
    tree = _read_node(iter(content["nodes"]))
    if content["method"] == "case-based":
        selection = Selection(tuple(content["selected"]))
        return package.Model(_read_cases(content, schema), settings, tree, selection)
    return package.Model(schema, settings, tree)
