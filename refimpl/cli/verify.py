"""Check another implementation against the golden suite, and find the rule that it breaks.

COMMAND reads one JSON request a line, and writes one JSON answer a line (docs/verify.md).
Exit codes: 0 pass, 1 mismatch, 2 bad usage, 3 crash, time-out or garbage.
"""

import argparse
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from refimpl.cli.progress import ProgressLine
from refimpl.cli.verify_options import (
    FAILURES,
    TIMEOUT,
    add_arguments,
    check_options,
    command_of,
    filters_of,
    rerun_command,
)
from refimpl.conformance.cases import Case, load_cases, suite
from refimpl.conformance.filters import select
from refimpl.conformance.outcomes import Outcome, Run, failure_groups, judge
from refimpl.conformance.replies import Command, read_answers, read_reply
from refimpl.conformance.reports.text import text_report
from refimpl.conformance.runner import run_cases
from refimpl.conformance.waivers import Waiver, read_waivers, stale, waive
from refimpl.core.errors import InvalidRequest
from refimpl.read.files import write_atomically
from refimpl.show.terminal import printable

__all__ = ["EXAMPLES", "USAGE", "add_arguments", "run"]

USAGE = "[options] -- COMMAND ..."
EXAMPLES = """\
{prog} verify -- node adapter.js
{prog} verify --method c45 --op fit -- java -jar tree.jar
{prog} verify --standing claim,standard --known-failures known.txt -- ./tree
{prog} verify --random 1000 --seed 7 --method uncertain -- ./tree
{prog} verify --export requests.jsonl
{prog} verify --answers answers.jsonl --junit report.xml"""


def run(args: argparse.Namespace) -> int:
    check_options(args)
    golden = load_cases()
    offered = _random_cases(args) if args.random else golden
    offered = [case for path in args.cases for case in load_cases(path)] if args.cases else offered
    cases = select(offered, filters_of(args))
    if args.list:
        print("\n".join(printable(f"{c.name}  {c.tier}  {c.catches}") for c in cases))
    elif args.export:
        _write(args.export, "\n".join(case.line for case in cases))
    else:
        path = args.known_failures
        waivers = read_waivers(path, [*golden, *offered]) if path else []
        result = _check(args, cases, offered, waivers)
        _report(args, result)
        return result.exit_code
    return 0


def _check(
    args: argparse.Namespace, cases: list[Case], offered: list[Case], waivers: list[Waiver]
) -> Run:
    saved: dict[str, Path] = {}
    with closing(Command(command_of(args), args.timeout or TIMEOUT, args.stderr)) as command:
        if args.answers:
            found = list(_saved_outcomes(args, cases, offered))
        else:
            found = list(_with_progress(run_cases(cases, command.ask), len(cases)))
        outcomes = [waive(outcome, waivers) for outcome in found]
        if args.random and not args.answers:
            outcomes, saved = _shrink_and_save(args, outcomes, command)
    notes = sorted(command.notes)
    notes += [f"A failure is saved as a case in {path}" for path in saved.values()]
    complaints = list(stale(waivers, found, [] if args.random else offered))

    def rerun(case: Case) -> str:
        return rerun_command(args, case.name, saved.get(case.name))

    result = Run(_title(args), outcomes, rerun, complaints, notes)
    if not result.counts["failed"]:
        return result
    from refimpl.conformance.hints import hints, suspects

    pinned = [] if args.random else suspects(outcomes)
    return result._replace(hints=list(hints(outcomes)), suspects=pinned)


def _random_cases(args: argparse.Namespace) -> list[Case]:
    from refimpl.conformance.random_cases import random_cases

    tiers = filters_of(args)._replace(case=()).tiers
    return random_cases(args.random, args.seed or 0, args.method, tiers)


def _saved_outcomes(
    args: argparse.Namespace, cases: list[Case], offered: list[Case]
) -> Iterator[Outcome]:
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


def _shrink_and_save(
    args: argparse.Namespace, outcomes: list[Outcome], command: Command
) -> tuple[list[Outcome], dict[str, Path]]:
    """Put a smaller case in place of the first failure of each cause, and save it."""
    from refimpl.conformance.random_cases import MOST_SHRUNK, save_case, shrunk

    replaced, saved = {}, {}
    for failure, *_ in failure_groups(outcomes)[:MOST_SHRUNK]:
        small = shrunk(failure, command.ask, filters_of(args)._replace(case=()).tiers)
        replaced[failure.case.name] = small
        saved[small.case.name] = save_case(small.case, args.save or FAILURES)
    return [replaced.get(outcome.case.name, outcome) for outcome in outcomes], saved


def _with_progress(outcomes: Iterator[Outcome], total: int) -> Iterator[Outcome]:
    line = ProgressLine()
    for done, outcome in enumerate(outcomes, 1):
        line.show(f"{done:,} of {total:,} cases" if done < total else "")
        yield outcome


def _title(args: argparse.Namespace) -> str:
    source = ", ".join(map(str, args.cases)) or f"suite {suite()['version']}"
    source = f"random, seed {args.seed or 0}" if args.random else source
    return f"{source}; tiers {', '.join(filters_of(args).tiers)}"


def _report(args: argparse.Namespace, result: Run) -> None:
    if "-" not in (args.json, args.junit):
        print(text_report(result, args.verbose))
    if args.json:
        from refimpl.conformance.reports.json import json_report

        _write(args.json, json_report(result))
    if args.junit:
        from refimpl.conformance.reports.junit import junit_report

        _write(args.junit, junit_report(result))


def _write(name: str, text: str) -> None:
    if name == "-":
        print(text)
    else:
        write_atomically(Path(name), f"{text}\n")
