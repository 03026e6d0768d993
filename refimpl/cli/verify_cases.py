"""Where the cases of `verify` come from: the suite, files, chance, or the user's own data."""

import argparse
import json
from collections.abc import Sequence
from contextlib import suppress

from refimpl.cli.fitting import params_of
from refimpl.cli.reading import load_table
from refimpl.cli.verify_options import filters_of
from refimpl.conformance.cases import Case, Json, load_cases, suite
from refimpl.conformance.reference import Reference
from refimpl.core.errors import InvalidRequest, quoted
from refimpl.methods import METHODS, parameters_of
from refimpl.protocol.asking import write_params, write_request
from refimpl.readings import load

MOST_NAMED = 3


def reference_of(args: argparse.Namespace) -> Reference:
    """The judge that `--reading` and `--set` ask for."""
    return Reference(load(args.reading), _overrides(args.set, args.method) if args.set else {})


def offered_cases(args: argparse.Namespace, reference: Reference) -> list[Case]:
    """All the cases, before the filters."""
    if args.random:
        tiers = filters_of(args)._replace(case=()).tiers
        methods = [method for method in METHODS if method in (args.method or METHODS)]
        streams = [reference.random_cases(method, args.seed or 0, tiers) for method in methods]
        return [next(streams[i % len(streams)]) for i in range(args.random)]
    if args.data:
        return [_own_case(args, reference)]
    cases = [*load_cases(path) for path in args.cases] or load_cases()
    return [reference.reworked(c) if c.method in (args.method or [c.method]) else c for c in cases]


def due_cases(
    chosen: Sequence[Case], offered: Sequence[Case], reference: Reference
) -> dict[str, set[str]]:
    """Each method's valid fits with default parameters, if the filters have left them all in."""
    due: dict[str, set[str]] = {}
    for case in offered:
        own = set(reference.overrides.get(case.method, ()))
        is_fit = "tree" in case.expected and case.tier in suite()["default_tiers"]
        if is_fit:  # a few random requests may have none with default parameters
            is_due = set(case.request.get("params", ())) <= own
            due.setdefault(case.method, set()).update([case.name] * is_due)
    names = {case.name for case in chosen}
    return {method: due[method] for method in sorted(due) if due[method] <= names}


def title(args: argparse.Namespace) -> str:
    """What was checked, in a few words."""
    source = ", ".join(map(str, args.cases)) or f"suite {suite()['version']}"
    source = f"random, seed {args.seed or 0}" if args.random else source
    source = args.data or f"{source}; tiers {', '.join(filters_of(args).tiers)}"
    return "; ".join([source, *[f"reading {each}" for each in args.reading], *args.set])


def changes(args: argparse.Namespace, cases: Sequence[Case]) -> list[str]:
    """A note on the cases to which a reading or an override has given another answer."""
    if not (args.reading or args.set) or args.data:
        return []
    names = [case.name for case in cases if case.changed]
    more = f" and {len(names) - MOST_NAMED:,} more, which --list marks" * (len(names) > MOST_NAMED)
    which = f": {', '.join(names[:MOST_NAMED])}{more}" * bool(names)
    return [f"The expected answer changed in {len(names):,} of {len(cases):,} cases{which}."]


def _own_case(args: argparse.Namespace, reference: Reference) -> Case:
    as_for_fit = argparse.Namespace(**vars(args) | {"method": args.method[0], "file": args.data})
    params, table = params_of(as_for_fit), load_table(as_for_fit)
    return reference.case(args.data, write_request(args.method[0], table, params))


def _overrides(settings: Sequence[str], methods: Sequence[str]) -> dict[str, Json]:
    """Each NAME=VALUE, for every chosen method that has such a parameter."""
    owners: dict[str, list[str]] = {}
    for method in [method for method in METHODS if method in (methods or METHODS)]:
        for name, parameter in parameters_of(method).items():
            if parameter.rule.kind != "table":
                owners.setdefault(name, []).append(method)
    overrides: dict[str, Json] = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise InvalidRequest(f"--set takes NAME=VALUE, not {quoted(setting)}")
        InvalidRequest.unless_among(name := name.replace("-", "_"), owners, "--set: cannot set")
        with suppress(ValueError):
            value = json.loads(value, parse_float=str, parse_constant=str)
        for method in owners[name]:
            overrides.setdefault(method, {}).update(write_params(method, {name: value}))
    return overrides
