"""Expands a page's live parts into plain Markdown, and typesets its formulas and badges."""

import re
import textwrap
from html import escape

from markdown import Extension
from markdown.inlinepatterns import InlineProcessor
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor

from docs.live import DocsError, cases, listings, readings, reference, show, steps, suite
from docs.live.blocks import FENCE, Block, fenced
from docs.live.exercises import exercise
from docs.live.lines import with_lines
from docs.live.maths import mathml
from docs.live.session import Session
from docs.live.transcripts import PROMPTS, as_html, exchanges

DIRECTIVES = {
    "source": listings.source,
    "file": listings.file,
    "table": listings.data,
    "rules": suite.section_rules,
    "index": suite.rule_index,
    "cases": cases.catalogue,
    "steps": steps.step_table,
    "readings": readings.named,
    "command": reference.command,
    "api": reference.api,
    "parameters": reference.parameters,
}

_BADGE = rf"\[(?P<standing>{'|'.join(suite.STANDINGS)}|rule:[\w.-]+)\]"
_INLINE_MATHS = r"(?<![\\$\w])\$(?P<latex>[^\s$](?:[^$]*[^\s$])?)\$(?!\d)"
_VALUE = re.compile(r"\{\{ (.+?) \}\}")
_DIRECTIVE = r"^(?P<margin> *)::: *(?P<name>\S+) *(?P<rest>[^\n]*)"
_FORMULA = rf"^(?P<inset> *)\$\$(?P<latex>.+?)\$\$(?: *{_BADGE})?"
_LIVE = re.compile(
    "|".join([FENCE.pattern, _DIRECTIVE, _FORMULA, r"\{\{ [^\n]+? \}\}"]), FENCE.flags
)


class Page:
    """One page's live parts, expanded from top to bottom."""

    def __init__(self, session, stash):
        self.session, self.stash = session, stash

    def expand(self, text):
        return _LIVE.sub(self._part, text)

    def _part(self, match):
        if match["ticks"]:
            block = self._block(Block.of(match))
            return match[0] if block is None else textwrap.indent(block, match["indent"])
        if match["name"]:
            return textwrap.indent(self._directive(match["name"], match["rest"]), match["margin"])
        if match["latex"]:
            return match["inset"] + self._formula(match["latex"], match["standing"])
        return self._values(match[0])

    def _block(self, block):
        if "exercise" in block.options:
            return exercise(block.options["exercise"], block.body)
        if "file" in block.options:
            self.session.write(block.options["file"], block.body)
            language = "text" if block.language == "csv" else block.language
            return fenced(block.body, language, title=block.options["file"])
        if block.language in PROMPTS:
            transcript = exchanges(block) if block.needs else self.session.transcript(block)
            return f"\n{self.stash(as_html(block.language, transcript))}\n"
        if block.language != "python":
            return None
        printed = self.session.run(block.body)
        if "render" in block.options:
            return self.expand(printed)
        output = "\n\n" + fenced(printed, style="output") if printed else ""
        return fenced(block.body, "python") + output

    def _directive(self, name, rest):
        if name == "picture":
            expression, _, caption = rest.partition(" | ")
            return self._picture(expression, self._values(caption))
        if name not in DIRECTIVES:
            raise DocsError(f"unknown directive `::: {name}`")
        return DIRECTIVES[name](*rest.split())

    def _picture(self, expression, caption):
        svg = self.session.value(expression)
        if not (tag := re.search(r'<svg [^>]*?\bwidth="([\d.]+)', svg)):
            raise DocsError(f"{expression} is no SVG with a width")
        drawing = f'<div class="drawing" style="--width: {tag[1]}px">{svg[tag.start() :]}</div>'
        return self.stash(f"<figure>{drawing}<figcaption>{escape(caption)}</figcaption></figure>")

    def _formula(self, latex, standing):
        formula = mathml(self._values(latex), display=True)
        mark = suite.badge(standing) if standing else ""
        return self.stash(f'<div class="formula"><div>{formula}</div>{mark}</div>')

    def _values(self, text):
        return _VALUE.sub(lambda match: show.text(self.session.value(match[1])), text)


class _Expand(Preprocessor):
    def run(self, lines):
        with Session() as session:
            return Page(session, self.md.htmlStash.store).expand("\n".join(lines)).split("\n")


class _Lines(Postprocessor):
    def run(self, text):
        return with_lines(text)


class _Inline(InlineProcessor):
    def __init__(self, pattern, md, to_html):
        super().__init__(pattern, md)
        self.to_html = to_html

    def handleMatch(self, match, data):
        return self.md.htmlStash.store(self.to_html(match)), match.start(), match.end()


class Live(Extension):
    """The priorities put each part after code is set aside, and before the rest of Markdown."""

    def extendMarkdown(self, md):
        md.preprocessors.register(_Expand(md), "live", 28)
        maths = _Inline(_INLINE_MATHS, md, lambda match: mathml(match["latex"], display=False))
        md.inlinePatterns.register(maths, "live-maths", 185)
        badges = _Inline(_BADGE + r"(?![(\[])", md, lambda match: suite.badge(match["standing"]))
        md.inlinePatterns.register(badges, "live-badges", 184)
        md.postprocessors.register(_Lines(md), "live-lines", 0)


def makeExtension(**config):
    return Live(**config)
