"""The golden suite as data: its cases, and the register of the rules that they pin."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from refimpl.core.errors import InvalidRequest, RefimplError, quoted
from refimpl.protocol.requests import expect, field, read_names
from refimpl.read.files import read_bytes, write_atomically

_PACKAGE = Path(__file__).resolve().parent.parent
GOLDEN = _PACKAGE / "golden" if (_PACKAGE / "golden").is_dir() else _PACKAGE.parent / "golden"
"""The suite's folder: inside the package in a wheel, and beside it in a checkout."""

Json = dict[str, Any]


class Rule(NamedTuple):
    """One entry of `rules.json`."""

    id: str
    method: str
    claim: int | None
    step: str
    standing: str
    statement: str
    module: str
    docs: str

    @property
    def link(self) -> str:
        """The rule's own place in the docs."""
        return f"docs/reference/rules.md#{self.id}" if self.id in rules() else self.docs


class Case(NamedTuple):
    """A request and its answer. `schema.json` describes the fields."""

    name: str
    method: str
    step: str
    rules: Sequence[str]
    standing: Sequence[str]
    tier: str
    catches: str
    docs: str
    request: Json
    expected: Json
    working: Sequence[str] = ()
    changed: bool = False
    """Whether a reading or an override has given it another answer."""

    @property
    def line(self) -> str:
        """The request as it is sent."""
        return json.dumps(self.request)

    @property
    def size(self) -> tuple[int, int]:
        """What makes one case smaller than another: fewer rows, then a shorter request."""
        rows = self.request.get("rows")
        return len(rows) if isinstance(rows, list) else 0, len(self.line)


@cache
def suite() -> Json:
    """`suite.json`: the version, and what the standings and tiers mean."""
    return _read_json(GOLDEN / "suite.json")


@cache
def rules() -> dict[str, Rule]:
    """The register of rules, by id."""
    return {rule["id"]: Rule(**rule) for rule in _read_json(GOLDEN / "rules.json")["rules"]}


@cache
def claim_steps() -> list[Json]:
    """`steps.json`: the `numbers` of each claim's steps, and the `rules` that carry them out."""
    return field(_read_json(GOLDEN / "steps.json"), "steps", list)


def load_cases(path: Path = GOLDEN / "cases") -> list[Case]:
    """The cases in a file, or in all the JSON files under a folder."""
    cases: list[Case] = []
    for file in sorted(path.rglob("*.json")) if path.is_dir() else [path]:
        document = _read_json(file)
        try:
            cases += map(_read_case, field(document, "cases", list))
        except RefimplError as error:
            raise InvalidRequest(f"{file} is not a file of cases: {error}") from None
    return cases


def write_cases(cases: Sequence[Case], path: Path, about: str) -> None:
    """Write a file that `load_cases` reads, with a line for each field of a case."""
    entries = []
    for case in cases:
        fields = case._replace(changed=False)._asdict()
        lines = [f'"{name}": {json.dumps(value)}' for name, value in fields.items() if value]
        entries.append("  {\n    " + ",\n    ".join(lines) + "\n  }")
    body = ",\n".join(entries)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, f'{{"about": {json.dumps(about)}, "cases": [\n{body}\n]}}\n')


def _read_json(path: Path) -> Json:
    content = read_bytes(path)
    try:
        return expect(json.loads(content), dict, "its content")
    except (ValueError, RecursionError) as error:
        raise InvalidRequest(f"{path} is not a JSON object: {error}") from None


def _read_case(given: object) -> Case:
    case = expect(given, dict, "each case")
    texts = ("name", "method", "step", "tier", "catches", "docs")
    fields: Json = {name: field(case, name, str) for name in texts}
    fields |= {name: read_names(case, name) for name in ("rules", "standing")}
    fields |= {name: field(case, name, dict) for name in ("request", "expected")}
    if not fields["rules"] or not fields["expected"]:
        raise InvalidRequest(f"{quoted(fields['name'])} needs a rule and an expected answer")
    for rule in fields["rules"]:
        InvalidRequest.unless_among(rule, rules(), "unknown rule")
    return Case(**fields, working=read_names(case, "working") if "working" in case else ())
