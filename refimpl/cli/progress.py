"""A line of progress on standard error, written over as the work goes on."""

import sys


class ProgressLine:
    """Shows nothing unless standard error is a terminal."""

    def __init__(self) -> None:
        self._text, self._is_seen = "", sys.stderr.isatty()

    def show(self, text: str) -> None:
        """Put this text in place of the last. An empty one wipes the line."""
        if self._is_seen and text != self._text:
            print(f"\r{text:<{len(self._text)}}\r", end="", file=sys.stderr, flush=True)
            self._text = text
