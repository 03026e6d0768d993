"""A program for `verify` to check: the implementation in doubles, with a fault of choice.

python -m tests.conformance.program FAULT, where FAULT is a name below or that of a golden mistake.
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


def main(fault):
    solve = solver(mistakes().get(fault, []))
    held = []
    for line in sys.stdin:
        request = json.loads(line)
        odd_one = request.get("params", {}).get("min_support") == "0.6"
        if odd_one and fault == "crash":
            sys.exit("out of luck")
        if odd_one and fault == "hang":
            time.sleep(60)
        answer = {"error": "unsupported"} if fault == "unsupported" else solve(request)
        text = "debug: here" if odd_one and fault == "garbage" else json.dumps(answer)
        if fault == "unflushed":
            held.append(text)
        else:
            print(text, flush=True)
    print(*held, sep="\n")


if __name__ == "__main__":
    main(sys.argv[1])
