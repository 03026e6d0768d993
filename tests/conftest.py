"""Fixtures for all the tests."""

import os
import shutil
from pathlib import Path

import pytest

from refimpl.cli.main import main


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data sets, which is not part of the project."""
    folder = os.environ.get("REFIMPL_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("REFIMPL_DATA does not name a folder of the public data sets")
    return Path(folder)


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder; give its output, or its last words if it is to fail."""
    monkeypatch.chdir(tmp_path)

    def run(line, code=0):
        assert main(line.split()) == code
        out, err = capsys.readouterr()
        assert not (code and out)
        return err.splitlines()[-1] if code else out

    return run


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium."""
    api = pytest.importorskip("playwright.sync_api", reason="the browser extra is not installed")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def node():
    """The path of Node.js."""
    return shutil.which("node") or pytest.skip("node is not on PATH")


def pytest_ignore_collect(collection_path):
    """The search for doctests would import the programs that the tests run."""
    return (collection_path.suffix == ".py" and not collection_path.match("test_*")) or None
