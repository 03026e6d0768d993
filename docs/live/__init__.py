"""The Markdown extension that makes the pages live. docs/architecture.md gives its syntax."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class DocsError(Exception):
    """A page says something that is not so, and the build must fail."""
