"""Refresh what is derived in the golden cases: `python -m tests.golden.regenerate`.

A case file is its own source. A case is written with its name, rules, catches and request; the rest
comes from the register and from refimpl. A file of worked examples is never written.
"""

import json

from refimpl.conformance.cases import GOLDEN, rules
from refimpl.conformance.tiers import NO_TIES, tier_of
from refimpl.methods import METHODS
from refimpl.protocol import solve_line
from tests.golden.layout import file_text

FILES = sorted((GOLDEN / "cases").rglob("*.json"))


def read(file):
    return json.loads(file.read_text(encoding="utf-8"))


def described(case):
    """The case with all but its answer brought up to date. A step's tier is its author's."""
    request, pinned = case["request"], [rules()[rule] for rule in case["rules"]]
    return {
        "name": case["name"],
        "method": request["method"] if request.get("method") in METHODS else "shared",
        "step": pinned[0].step,
        "rules": case["rules"],
        "standing": list(dict.fromkeys(rule.standing for rule in pinned)),
        "tier": tier_of(request) if request.get("op") == "fit" else case.get("tier", NO_TIES),
        "catches": case["catches"],
        "docs": pinned[0].docs,
        **{field: case[field] for field in ("working", "request", "expected") if field in case},
    }


def regenerated(case):
    if "working" in case:
        return case
    answer = json.loads(solve_line(json.dumps(case["request"])))
    answer.pop("message", None)
    return described(case) | {"expected": answer}


def is_worked(document):
    return all("working" in case for case in document["cases"])


def regenerate(file):
    """Rewrite the file, and return the names of the cases that changed."""
    document = read(file)
    if is_worked(document):
        return []
    cases = list(map(regenerated, document["cases"]))
    file.write_text(file_text(document | {"cases": cases}), encoding="utf-8", newline="\n")
    return [new["name"] for new, old in zip(cases, document["cases"], strict=True) if new != old]


if __name__ == "__main__":
    changed = [name for file in FILES for name in regenerate(file)]
    print(*changed, f"{len(changed)} cases changed", sep="\n")
