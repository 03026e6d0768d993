"""Fixtures for reading files."""

import pytest

from refimpl import RefimplError, read_table


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Save text or bytes in the working folder, exactly as given, and return the file's name."""
    monkeypatch.chdir(tmp_path)

    def saved(content, name="t.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return saved


@pytest.fixture
def read(saved):
    return lambda content, **options: read_table(saved(content), **options)


@pytest.fixture
def refusal(read):
    """The message with which a table is refused."""

    def refusal(content, **options):
        with pytest.raises(RefimplError) as caught:
            read(content, **options)
        return str(caught.value)

    return refusal
