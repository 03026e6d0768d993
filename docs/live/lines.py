"""Gives each line of a listing an element, so that a long one can wrap under its own indent."""

import re
from html import unescape

_LISTING = re.compile(r"(<pre>(?:<span></span>)?<code>)(.*?)\n?(</code></pre>)", re.DOTALL)
_INDENT = re.compile(r"(?:>>>|\.\.\.|\$)? *")
_LABEL = re.compile(r" {0,4}\w{1,10} {2,10}(?=\S)(?!.*\S {2,}\S)")
_COLUMNS = re.compile(r"\S {2,}\S|[─-╿]")


def with_lines(html):
    """The page, with its listings divided into lines. No highlighted span crosses a line's end."""

    def divide(listing):
        opening = html[html.rfind("<div", 0, listing.start()) : listing.start()]
        plain = "language-text" in opening
        lines = [_line(line, plain) for line in listing[2].split("\n")]
        return listing[1] + "".join(lines) + listing[3]

    return _LISTING.sub(divide, html)


def _line(html, plain):
    """Output wraps clear of a short label. Wrapping would ruin a table or a tree, which scrolls."""
    text = unescape(re.sub("<[^>]+>", "", html))
    indent = _INDENT.match(text)
    if plain or html.startswith('<span class="go">'):
        if label := _LABEL.match(text):
            indent = label
        elif _COLUMNS.search(text):
            return f'<span class="line columns">{html}\n</span>'
    style = f' style="--indent:{indent.end()}"' if indent.end() else ""
    return f'<span class="line"{style}>{html}\n</span>'
