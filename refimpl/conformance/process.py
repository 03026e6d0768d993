"""One life of the user's command. Whatever it does, no call here waits past its time.

Each pipe has a thread of its own, which works alike on every system. The command gets a process
group of its own, so that its children end with it.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from io import BufferedReader
from queue import Empty, SimpleQueue
from shutil import which
from threading import Thread
from time import monotonic
from typing import IO, cast

from refimpl.core.errors import InvalidRequest, quoted

LONGEST_LINE = 1 << 26
LOG_BYTES = 2000
"""So much of the end of standard error is kept."""
_UNREAD_LINES = 4
"""Only one line is ever due, so there is no need to take in more of a flood than this."""
_MOMENT = 0.1


class Process:
    """The running command. With `echo`, its standard error is ours."""

    def __init__(self, command: Sequence[str], echo: bool = False) -> None:
        try:
            self._child = subprocess.Popen(
                [which(command[0]) or command[0], *command[1:]],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None if echo else subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            hint = "; give its words apart, not in one pair of quotes" * (" " in command[0])
            raise InvalidRequest(
                f"cannot run {quoted(command[0])}: {error.strerror}{hint}"
            ) from None
        self.answers = 0
        self._log = b""
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._logger = Thread(target=self._keep_log, daemon=True)
        self._logger.start()
        for work in (self._write, self._read):
            Thread(target=work, daemon=True).start()

    def send(self, line: str) -> None:
        """Hand over a request."""
        self._requests.put(line.encode() + b"\n")

    def end_input(self) -> None:
        """Close the command's standard input, once it has taken what was sent."""
        self._requests.put(b"")

    def receive(self, seconds: float) -> bytes | None:
        """The next line that is not blank: b"" if there will be no more, None if time runs out."""
        deadline = monotonic() + seconds
        while True:
            ended = self._child.poll() is not None  # a child of its own may still hold the pipe
            with suppress(Empty):
                wait = max(0, min(_MOMENT, deadline - monotonic()))
                return self._lines.get(timeout=3 * _MOMENT if ended else wait)
            if ended:
                return b""
            if monotonic() >= deadline:
                return None

    def has_output(self) -> bool:
        """Whether `receive` would return at once."""
        return not self._lines.empty()

    def exit_status(self, seconds: float) -> int | None:
        """The exit code, or minus a signal's number; None if it is still running by then."""
        with suppress(subprocess.TimeoutExpired):
            return self._child.wait(seconds)
        return None

    def stop(self) -> None:
        """End the command and its children."""
        if sys.platform == "win32":
            tree = ["taskkill", "/F", "/T", "/PID", str(self._child.pid)]
            if self._child.poll() is None:
                subprocess.run(tree, capture_output=True, check=False)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self.end_input()
        self.exit_status(10 * _MOMENT)

    def log(self) -> str:
        """The end of what a stopped command wrote to standard error."""
        self._logger.join(2 * _MOMENT)
        return self._log.decode(errors="replace")

    def _write(self) -> None:
        with suppress(OSError), cast(IO[bytes], self._child.stdin) as pipe:
            while request := self._requests.get():
                pipe.write(request)
                pipe.flush()

    def _read(self) -> None:
        with cast(IO[bytes], self._child.stdout) as pipe:
            while self._lines.qsize() < _UNREAD_LINES and (line := pipe.readline(LONGEST_LINE)):
                if not line.isspace():
                    self._lines.put(line)
        self._lines.put(b"")

    def _keep_log(self) -> None:
        if self._child.stderr:
            with cast(BufferedReader, self._child.stderr) as pipe:
                while chunk := pipe.read1():
                    self._log = (self._log + chunk)[-LOG_BYTES:]
