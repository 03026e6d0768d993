"""How often the first diagnosis names the true rule: `python -m tests.conformance.accuracy`.

The mistakes of held_out.toml are in no record that the diagnosis reads. Each is made in the
implementation in doubles, and run on the default suite as three kinds of program.
"""

import json
import sys
import tomllib
from pathlib import Path

from refimpl.conformance.diagnosis import diagnose
from refimpl.conformance.outcomes import judge
from refimpl.conformance.reference import Reference
from refimpl.conformance.replies import Fault
from tests.conformance.program import essentials
from tests.conformance.symptoms import CASES
from tests.golden.mistaken import solver

HELD_OUT = Path(__file__).parent / "held_out.toml"


def outcomes_of(edits):
    """The outcome of each valid case of the default tiers."""
    solve = solver(edits)
    for case in CASES:
        try:
            yield judge(case, json.loads(json.dumps(solve(case.request))))
        except Exception as error:
            yield judge(case, Fault("crash", repr(error)))


def programs(edits):
    """The outcomes of a program that answers everything, only fits, and only what a fit needs."""
    whole = list(outcomes_of(edits))
    fits = [each for each in whole if "tree" in each.case.expected]
    bare = [judge(o.case, essentials(o.reply)) if o.status != "unanswered" else o for o in fits]
    return {"all requests": whole, "fit only": fits, "shape and labels only": bare}


def first_cause(outcomes):
    """The first cause that has a rule; None if no answer is wrong."""
    return next((cause for cause in diagnose(outcomes, Reference()) if cause.rule), None)


def main(path):
    results = {}
    for name, mistake in tomllib.loads(path.read_text("utf-8")).items():
        for kind, outcomes in programs(mistake["edits"]).items():
            cause = first_cause(outcomes)
            found = cause and cause.rule.id
            for group in [kind, f"{kind}, by {cause.evidence}"] if cause else [kind]:
                results.setdefault(group, []).append(found and found == mistake["rule"])
            if found != mistake["rule"]:
                print(f"{name} ({kind}): {found or 'not caught'}, for {mistake['rule']}")
    for kind, each in sorted(results.items()):
        caught = len(each) - each.count(None)
        print(f"{kind}: right for {each.count(True)} of the {caught} caught, of {len(each)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else HELD_OUT)
