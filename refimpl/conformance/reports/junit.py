"""The report as JUnit XML, which CI services display. It fails whenever the run does."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from refimpl.conformance.outcomes import Outcome, Run
from refimpl.conformance.reports.failure import failure_text, headline
from refimpl.show.terminal import printable

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def junit_report(run: Run) -> str:
    """A test case for each case, and a failed one for each thing that fails the run as a whole."""
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name="refimpl verify")
    for outcome in run.outcomes:
        test = SubElement(suite, "testcase", classname=outcome.case.method, name=outcome.case.name)
        _add_result(test, outcome, run)
    problems = [*run.stale, *["no case passed"] * (not run.counts["passed"])]
    for problem in problems:
        test = SubElement(suite, "testcase", classname="verify", name=problem)
        SubElement(test, "failure", message=problem)
    SubElement(suite, "system-out").text = "\n".join([*run.hints, *run.notes])

    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for name, tag in tags.items():
        suite.set(name, str(len(list(suite.iter(tag)))))
    indent(root)
    text = _NOT_XML.sub(lambda match: printable(match[0]), tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}'


def _add_result(test: Element, outcome: Outcome, run: Run) -> None:
    if outcome.is_failure:
        found = outcome.diagnosis
        about = f"{found.rule.id} ({found.standing}): {found.rule.statement}\n" if found else ""
        about += f"{found.rule.docs}\n" if found else ""
        tag = "failure" if found else "error"
        result = SubElement(test, tag, type=outcome.cause, message=headline(outcome))
        result.text = about + failure_text(outcome, run.rerun(outcome.case))
    elif outcome.status != "passed":
        SubElement(
            test, "skipped", message=": ".join(filter(None, [outcome.status, outcome.reason]))
        )
