"""Console and `>>>` examples: what is typed, and what comes back."""

import doctest
import re
from html import escape
from typing import NamedTuple

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from docs.live import DocsError


class Prompt(NamedTuple):
    """How one kind of transcript marks what is typed. `entry` matches one command or statement."""

    first: str
    further: str
    entry: str
    lexer: str


PROMPTS = {
    "console": Prompt("$ ", "", r"(?m)^\$ ((?:.*\\\n)*.*)\n?", "bash"),
    "pycon": Prompt(">>> ", "... ", r"(?m)^>>> (.*(?:\n\.\.\.(?: .*)?$)*)\n?", "python"),
}


class Exchange(NamedTuple):
    """One command or statement, without its prompts, and the lines under it."""

    typed: str
    output: str

    def agrees_with(self, printed):
        """Whether the output is what was printed, `...` standing for any text."""
        tidy = [re.sub(r"(?m) +$", "", text).strip("\n") + "\n" for text in (self.output, printed)]
        return doctest.OutputChecker().check_output(*tidy, doctest.ELLIPSIS)


def exchanges(block):
    """The exchanges of a `console` or `pycon` block."""
    prompt = PROMPTS[block.language]
    before, *parts = re.split(prompt.entry, block.body)
    if before.strip() or not parts:
        raise DocsError(f"a {block.language} block must start with `{prompt.first}`:\n{block.body}")
    further = re.escape(prompt.further) + "?" * bool(prompt.further)
    return [
        Exchange(re.sub(f"\n{further}", "\n", typed), output)
        for typed, output in zip(parts[::2], parts[1::2], strict=True)
    ]


def as_text(language, transcript):
    """The transcript as a page's source has it."""
    prompt = PROMPTS[language]
    return "".join(
        prompt.first + typed.replace("\n", "\n" + prompt.further) + "\n" + output
        for typed, output in transcript
    )


def as_html(language, transcript):
    """The transcript as a listing, whose copy button gives only what is typed."""
    prompt = PROMPTS[language]
    lexer = get_lexer_by_name(prompt.lexer, stripnl=False)
    lines = []
    for typed, output in transcript:
        coloured = highlight(typed + "\n", lexer, HtmlFormatter(nowrap=True)).splitlines()
        marks = [prompt.first, *[prompt.further] * (len(coloured) - 1)]
        lines += [_span("gp", mark) + line for mark, line in zip(marks, coloured, strict=True)]
        lines += [_span("go", line) for line in output.splitlines()]
    code = "\n".join(lines).rstrip()
    copied = "\n".join(_pasteable(language, each.typed) for each in transcript)
    return (
        f'<div class="highlight {language}" data-copy="{escape(copied)}">'
        f"<pre><code>{code}\n</code></pre></div>"
    )


def _span(style, text):
    return f'<span class="{style}">{escape(text, quote=False)}</span>' if text else ""


def _pasteable(language, typed):
    """Python's prompt needs an empty line after an indented block."""
    return typed + "\n" * (language == "pycon" and typed.rpartition("\n")[2].startswith(" "))
