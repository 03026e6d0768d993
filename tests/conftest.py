"""Fixtures for all the tests."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data sets, which is not part of the project."""
    folder = os.environ.get("REFIMPL_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("REFIMPL_DATA does not name a folder of the public data sets")
    return Path(folder)
