"""The report as JUnit XML, which CI services display. It fails whenever the run does."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from refimpl.conformance.outcomes import Cause, Outcome, Run
from refimpl.conformance.reports.failure import facts, failure_text
from refimpl.show.terminal import printable

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def junit_report(run: Run) -> str:
    """A test case for each case, and a failed one for each thing that fails the run as a whole."""
    root = Element("testsuites")
    seconds = sum(outcome.seconds for outcome in run.outcomes)
    suite = SubElement(root, "testsuite", name="refimpl verify", time=f"{seconds:.6f}")
    causes = {failure.case.name: cause for cause in run.causes for failure in cause.failures}
    for outcome in run.outcomes:
        case, time = outcome.case, f"{outcome.seconds:.6f}"
        test = SubElement(suite, "testcase", classname=case.method, name=case.name, time=time)
        if case.name in causes:
            _add_failure(test, outcome, causes[case.name], run)
        elif outcome.status != "passed":
            SubElement(test, "skipped", message=f"{outcome.status}: {outcome.reason}".strip(": "))
    for problem in run.problems():
        test = SubElement(suite, "testcase", classname="verify", name=problem, time="0")
        SubElement(test, "failure", message=problem)
    SubElement(suite, "system-out").text = "\n".join(run.notes)

    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for name, tag in tags.items():
        suite.set(name, str(len(list(suite.iter(tag)))))
    indent(root)
    text = _NOT_XML.sub(lambda match: printable(match[0]), tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}'


def _add_failure(test: Element, outcome: Outcome, cause: Cause, run: Run) -> None:
    rule = cause.rule
    tag, kind = ("failure", rule.id) if rule else ("error", cause.evidence)
    about = [f"{rule.id} ({rule.standing}): {rule.statement}", rule.link] if rule else []
    message = "; ".join(f"{label} {text}" for label, text in facts(outcome).items())
    result = SubElement(test, tag, type=kind, message=printable(message))
    result.text = "\n".join([*about, cause.mistake, failure_text(run, outcome)])
