"""Getting a reply to a case: from a command, which is restarted after a fault, or from a file."""

import signal
from collections.abc import Sequence
from pathlib import Path
from threading import Lock, Timer
from typing import Literal, NamedTuple

from refimpl.conformance.cases import Case, Json
from refimpl.conformance.process import LONGEST_LINE, Process
from refimpl.core.errors import InvalidRequest, RefimplError, quoted
from refimpl.protocol.requests import parse
from refimpl.read.files import read_bytes

GRACE = 0.5
"""Seconds that a command is given to finish, once its input has ended."""

SURPLUS = (
    "The command wrote more lines than it had requests, so an answer may have been taken for the "
    "next one's. Write one line for each request, and logs to standard error."
)


class Fault(NamedTuple):
    """Why there is no answer, and the end of the command's standard error."""

    kind: Literal["crash", "time-out", "garbage"]
    message: str
    log: str = ""


Reply = Json | Fault


def read_reply(line: bytes | str, case: Case) -> Reply:
    """The answer on a line, unless the line is no answer to any such request."""
    if len(line) >= LONGEST_LINE:
        return Fault("garbage", f"a line passes the limit of {LONGEST_LINE >> 20} MiB")
    try:
        answer = parse(line)
    except RefimplError:
        answer = None
    is_object = isinstance(answer, dict)
    if is_object and ("error" in case.expected or answer.keys() & {"error", *case.expected}):
        return dict(answer)
    text = line if isinstance(line, str) else line.decode(errors="replace")
    what = f"has no field {quoted(next(iter(case.expected)))}" if is_object else "is no JSON object"
    return Fault("garbage", f"this line {what}: {quoted(text.strip())}")


def read_answers(path: Path) -> list[str]:
    """The lines of a file of saved answers."""
    try:
        text = read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InvalidRequest(f"{path} is not UTF-8 text") from None
    return [line for line in text.split("\n") if line.strip()]


class Command:
    """Puts cases to a command, one at a time. `notes` gathers remarks on how it behaves.

    Its process group gets none of our signals, so inside `with`, SIGTERM and SIGHUP unwind.
    """

    def __init__(self, words: Sequence[str], timeout: float, echo: bool = False) -> None:
        self.words, self.timeout, self.echo = words, timeout, echo
        self.notes: set[str] = set()
        self._process: Process | None = None
        self._starting = Lock()
        ending = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
        self._signals = [each for each in ending if signal.getsignal(each) == signal.SIG_DFL]

    def __enter__(self) -> Command:
        for each in self._signals:
            signal.signal(each, self._unwind)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        for each in self._signals:
            signal.signal(each, signal.SIG_DFL)

    def _unwind(self, number: int, _: object) -> None:
        if not self._starting.locked():
            raise SystemExit(128 + number)
        Timer(0.01, signal.raise_signal, [number]).start()  # by then there is a process to end

    def ask(self, case: Case) -> Reply:
        """The command's answer, or what went wrong."""
        if self._process and self._process.has_output():
            self.close()
        with self._starting:
            process = self._process = self._process or Process(self.words, self.echo)
        process.send(case.line)
        line = process.receive(self.timeout)
        if line == b"" and process.answers and process.exit_status(GRACE) == 0:
            self.close()  # it had finished, as a program that serves one request does
            return self.ask(case)
        reply = read_reply(line, case) if line else self._silence(process, line is None)
        if isinstance(reply, Fault):
            self._process = None
            process.stop()
            return reply._replace(log=process.log())
        process.answers += 1
        return reply

    def close(self) -> None:
        """Let the command finish, and end whatever is left of it."""
        process, self._process = self._process, None
        if process:
            try:
                process.end_input()
                if process.receive(GRACE):
                    self.notes.add(SURPLUS)
                process.exit_status(GRACE)
            finally:
                process.stop()

    def _silence(self, process: Process, timed_out: bool) -> Fault:
        if timed_out:
            return Fault("time-out", f"no answer within {self.timeout:g} s")
        status = process.exit_status(GRACE)
        if status is None:
            return Fault("crash", "the command closed its output without answering")
        if status < 0:
            return Fault("crash", f"the command was killed: {signal.strsignal(-status)}")
        return Fault("crash", f"the command exited with status {status} without answering")
