"""Runs one page's examples, in order, in one namespace and one scratch folder."""

import ast
import contextlib
import io
import os
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

from docs.live import ROOT, DocsError, show
from docs.live.transcripts import Exchange, exchanges

SECONDS_PER_COMMAND = 120
_TRACEBACK = "Traceback (most recent call last):\n"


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

    def transcript(self, block, *, mend=False):
        """Run a `console` or `pycon` block, and return its exchanges with their output filled in.

        Output that the block already shows must be right, unless `mend` lets it be replaced.
        The last command must end with the block's `exit`, and the others with 0.
        """
        written, done = exchanges(block), []
        for each in written:
            if block.language == "pycon":
                printed = self._prompt(each.typed, may_raise=each.output.startswith(_TRACEBACK))
            else:
                exit_code = block.options.get("exit", 0) if each is written[-1] else 0
                printed = self._shell(each.typed, int(exit_code))
            if each.agrees_with(printed):
                done.append(each)
            elif mend or not each.output.strip():
                lines = [line.rstrip() + "\n" for line in printed.splitlines()]
                gap = "" if each.output.strip() else each.output
                done.append(Exchange(each.typed, "".join(lines) + gap))
            else:
                raise DocsError(
                    f"`{each.typed}` prints\n{printed}\nbut the page shows\n{each.output}"
                )
        return done

    def play(self, block, *, mend=False):
        """Do what a block says, with no page to show it on. A transcript is returned."""
        if "file" in block.options:
            self.write(block.options["file"], block.body)
        elif block.language == "python":
            self.run(block.body)
        elif block.language in ("console", "pycon"):
            return self.transcript(block, mend=mend)
        return None

    def _prompt(self, code, *, may_raise):
        """What Python's prompt would print."""
        with self._running(code), contextlib.redirect_stdout(io.StringIO()) as printed:
            try:
                exec(compile(ast.Interactive(ast.parse(code).body), "<page>", "single"), self.names)
            except Exception as error:
                if not may_raise:
                    raise
                print(_TRACEBACK, "  ...\n", traceback.format_exception_only(error)[-1], sep="")
        return printed.getvalue()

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
