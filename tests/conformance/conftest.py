"""Running `verify` in an empty folder."""

import json
import sys
from pathlib import Path

import pytest

from refimpl.cli.main import main

ROOT = Path(__file__).parents[2]


@pytest.fixture
def verify(capsys, tmp_path, monkeypatch):
    """Gives the exit code and the output. `fault` is one of program.py's."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    def verify(options, fault=None, command=()):
        if fault:
            command = [sys.executable, "-m", "tests.conformance.program", fault]
        code = main(["verify", *options.split(), *(["--", *command] if command else [])])
        return code, "".join(capsys.readouterr())

    return verify


@pytest.fixture
def report(verify):
    """Gives the JSON report, with its cases by name."""

    def report(options, fault=None, command=()):
        code, text = verify(f"--json - {options}", fault, command)
        found = json.loads(text)
        assert found["exit_code"] == code
        return found | {"cases": {case["name"]: case for case in found["cases"]}}

    return report
