"""A program for `verify` to check: the implementation in doubles, with a fault of choice.

python -m tests.conformance.program FAULT, where FAULT is a name below or that of a golden mistake,
or several joined by +.
"""

import json
import sys
import time

from tests.golden.mistaken import mistakes, solver


def essentials(part):
    """Only what an answer to `fit` must have: the tree's shape and the labels."""
    if isinstance(part, dict):
        needed = ("tree", "attribute", "children", "predictions", "label")
        return {name: essentials(part[name]) for name in needed if name in part}
    return list(map(essentials, part)) if isinstance(part, list) else part


def main(faults):
    solve = solver([edit for fault in faults for edit in mistakes().get(fault, [])])
    held = []
    for line in sys.stdin:
        request = json.loads(line)
        odd_one = request.get("params", {}).get("min_support") == "0.6"
        if odd_one and "crash" in faults:
            sys.exit("out of luck")
        if odd_one and "hang" in faults:
            time.sleep(60)
        lacking = "unsupported" in faults or ("no-trees" in faults and request["op"] == "fit")
        lacking |= "no-params" in faults and bool(request.get("params"))
        answer = {"error": "unsupported"} if lacking else solve(request)
        text = json.dumps(essentials(answer) if "bare" in faults else answer)
        text = "debug: here" if odd_one and "garbage" in faults else text
        text = text.replace('"predictions"', '"predictons"') if "misspelt" in faults else text
        if "unflushed" in faults:
            held.append(text)
        else:
            print(text, flush=True)
    print(*held, sep="\n")


if __name__ == "__main__":
    main(sys.argv[1].split("+"))
