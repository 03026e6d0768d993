"""Check another implementation against the golden suite, and find the rule that it breaks.

COMMAND reads one JSON request a line, and writes one JSON answer a line (docs/verify.md).
Exit codes: 0 pass, 1 mismatch, 2 bad usage, 3 crash, time-out or garbage.
"""

from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from refimpl.cli.progress import ProgressLine
from refimpl.cli.verify_cases import changes, due_cases, offered_cases, reference_of, title
from refimpl.cli.verify_options import add_arguments, check_options, command_of, filters_of, rerun
from refimpl.conformance.cases import Case, load_cases, write_cases
from refimpl.conformance.filters import select
from refimpl.conformance.inquiry import inquire
from refimpl.conformance.outcomes import Outcome, Run, judge
from refimpl.conformance.reference import Reference
from refimpl.conformance.replies import Command, read_answers, read_reply
from refimpl.conformance.reports.json import json_report
from refimpl.conformance.reports.junit import junit_report
from refimpl.conformance.reports.text import text_report
from refimpl.conformance.runner import Ask, run_cases
from refimpl.conformance.waivers import read_waivers, stale
from refimpl.core.errors import InvalidRequest
from refimpl.methods import METHODS
from refimpl.read.files import write_atomically
from refimpl.show.terminal import printable

__all__ = ["EXAMPLES", "USAGE", "add_arguments", "run"]

USAGE = "[options] -- COMMAND ..."
EXAMPLES = """\
{prog} verify -- node adapter.js
{prog} verify --standing claim,standard --known-failures known.txt -- ./tree
{prog} verify --reading mine.py --random 1000 --method uncertain -- ./tree
{prog} verify --data iris.csv --method c45 --no-prune -- java -jar tree.jar
{prog} verify --export requests.jsonl
{prog} verify --answers answers.jsonl --junit report.xml"""


def run(args: Namespace) -> int:
    check_options(args)
    reference = reference_of(args)
    offered = offered_cases(args, reference)
    cases = offered if args.data else select(offered, filters_of(args))
    if args.list:
        marked = [(case, "  (changed)" * case.changed) for case in cases]
        print("\n".join(printable(f"{c.name}  {c.tier}{mark}  {c.catches}") for c, mark in marked))
    elif args.export:
        _write(args.export, "\n".join(case.line for case in cases))
    elif args.write_suite:
        for method in {*METHODS, "shared"} & {case.method for case in cases}:
            own = [case for case in cases if case.method == method]
            write_cases(own, args.write_suite / f"{method}.json", title(args))
        print(f"Wrote {len(cases):,} cases to {args.write_suite}.", *changes(args, cases))
    else:
        result = _check(args, reference, cases, offered)
        if "-" not in (args.json, args.junit):
            print(text_report(result, args.verbose))
        for name, report in ((args.json, json_report), (args.junit, junit_report)):
            if name:
                _write(name, report(result))
        return result.exit_code
    return 0


def _check(args: Namespace, reference: Reference, cases: list[Case], offered: list[Case]) -> Run:
    path = args.known_failures
    waivers = read_waivers(path, [*load_cases(), *offered]) if path else []
    timeout = args.timeout or (60 if args.data else 5)
    with Command(command_of(args), timeout, args.stderr) as program:
        ask = None if args.answers else program.ask
        outcomes = list(_outcomes(cases, ask) if ask else _saved_outcomes(args, cases, offered))
        is_whole = not (args.cases or args.case or args.rule or args.step or args.standing)
        tiers = filters_of(args).tiers
        outcomes, causes = inquire(outcomes, waivers, ask, reference, tiers, may_probe=is_whole)
    saved = {}
    for small in [cause.shrunk.case for cause in causes if cause.shrunk]:
        saved[small.name] = Path(args.save or "verify-failures", f"{Path(small.name).name}.json")
        write_cases([small], saved[small.name], "A failure that verify found.")
    return Run(
        title(args),
        reference,
        outcomes,
        causes,
        partial(rerun, args, saved),
        due={} if args.cases or args.data else due_cases(cases, offered, reference),
        no_skips=args.no_skips,
        stale=list(stale(waivers, outcomes, offered)),
        notes=[*sorted(program.notes), *changes(args, cases)],
    )


def _outcomes(cases: list[Case], ask: Ask) -> Iterator[Outcome]:
    line = ProgressLine()
    for done, outcome in enumerate(run_cases(cases, ask), 1):
        line.show(f"{done:,} of {len(cases):,} cases" if done < len(cases) else "")
        yield outcome


def _saved_outcomes(args: Namespace, cases: list[Case], offered: list[Case]) -> Iterator[Outcome]:
    """The file answers what --export wrote. --case may pick from a file that answers more."""
    lines = read_answers(args.answers)
    exported = cases
    if args.case and len(lines) != len(cases):
        exported = select(offered, filters_of(args)._replace(case=()))
    if len(lines) != len(exported):
        raise InvalidRequest(
            f"{args.answers} has {len(lines):,} lines for {len(exported):,} requests; it needs one "
            "for each line of --export, and the same options that choose the cases"
        )
    for case, line in zip(exported, lines, strict=True):
        if not args.case or case.name in args.case:
            yield judge(case, read_reply(line, case))


def _write(name: str, text: str) -> None:
    if name == "-":
        print(text)
    else:
        write_atomically(Path(name), f"{text}\n")
