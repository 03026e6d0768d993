"""Runs one page's examples, in order, in one namespace and one scratch folder."""

import contextlib
import doctest
import io
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from docs.live import ROOT, DocsError, show

SECONDS_PER_COMMAND = 120
_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n?", re.MULTILINE)


class Session(contextlib.AbstractContextManager):
    """The folder looks like a checkout, so that examples may name its files."""

    def __init__(self):
        self._scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self._scratch.name)
        for name in ("refimpl", "golden", "docs", "tests"):
            (self.folder / name).symlink_to(ROOT / name)
        self.names = {name: getattr(show, name) for name in show.__all__}

    def __exit__(self, *exception):
        self._scratch.cleanup()

    def write(self, name, text):
        """Make a file for later examples to read."""
        (self.folder / name).write_text(text, encoding="utf-8")

    def run(self, code):
        """Run Python, and return what it prints."""
        with self._running(code), contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(code, self.names)
        return printed.getvalue()

    def value(self, expression):
        """The value of a Python expression."""
        with self._running(expression):
            return eval(expression, self.names)

    def console(self, transcript, exit_code=0):
        """Run each `$ command`, and return the transcript with the real output.

        Output that the transcript already shows must be right; `...` stands for any text.
        The last command must end with `exit_code`, and the others with 0.
        """
        before, *parts = _COMMAND.split(transcript)
        if before.strip() or not parts:
            raise DocsError(f"a console block must start with `$ `:\n{transcript}")
        steps = list(zip(parts[::2], parts[1::2], strict=True))
        lines = []
        for number, (command, shown) in enumerate(steps, 1):
            printed = self._shell(command, exit_code if number == len(steps) else 0)
            if shown.strip() and not _matches(shown, printed):
                raise DocsError(f"`{command}` prints\n{printed}\nbut the page shows\n{shown}")
            lines.append(f"$ {command}\n{shown if shown.strip() else printed}")
        return "".join(lines)

    def _shell(self, command, exit_code):
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        done = subprocess.run(
            ["bash", "-c", command],
            cwd=self.folder,
            env=os.environ | {"PATH": path, "COLUMNS": "100"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=SECONDS_PER_COMMAND,
        )
        if done.returncode != exit_code:
            raise DocsError(f"`{command}` exits {done.returncode}, not {exit_code}:\n{done.stdout}")
        return done.stdout

    @contextlib.contextmanager
    def _running(self, code):
        try:
            with contextlib.chdir(self.folder):
                yield
        except Exception as error:
            raise DocsError(f"this example fails with {error!r}:\n{code}") from error


def _matches(shown, printed):
    tidy = [re.sub(r"(?m) +$", "", text).strip("\n") + "\n" for text in (shown, printed)]
    return doctest.OutputChecker().check_output(*tidy, doctest.ELLIPSIS)
