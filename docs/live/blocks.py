"""Finding and writing fenced blocks."""

import re
import shlex
import textwrap
from typing import NamedTuple

FENCE = re.compile(
    r"^(?P<indent> *)(?P<ticks>`{3,})(?P<info>[^`\n]*)\n(?P<body>.*?)^(?P=indent)(?P=ticks) *$",
    re.MULTILINE | re.DOTALL,
)


class Block(NamedTuple):
    """A fenced block. After its language come options, such as `render` or `exit=2`."""

    language: str
    options: dict[str, str]
    body: str

    @property
    def needs(self):
        """What the example needs beyond Python, from its option `needs=node,java`."""
        return self.options["needs"].split(",") if "needs" in self.options else []

    @classmethod
    def of(cls, match):
        language, *words = shlex.split(match["info"]) or [""]
        options = dict(word.partition("=")[::2] for word in words)
        return cls(language, options, re.sub(f"(?m)^{match['indent']}", "", match["body"]))


def blocks(text):
    """The fenced blocks of a page, in order."""
    return [Block.of(match) for match in FENCE.finditer(text)]


def fenced(body, language="text", *, title="", style=""):
    """A fenced block. `style` is a class in assets/site.css."""
    ticks = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    options = f".{language}" + f" .{style}" * bool(style) + f' title="{title}"' * bool(title)
    return f"{ticks} {{ {options} }}\n{body.rstrip()}\n{ticks}"


def folded(kind, title, body):
    """A box that opens on a click."""
    return f'??? {kind} "{title}"\n\n{textwrap.indent(body, "    ")}\n'
