"""The search index: a MkDocs hook adds each named thing to it, and lets it load from the disk."""

import json
import re
from html import escape, unescape
from pathlib import Path

_ANCHOR = re.compile(r'<span id="([^"]+)" data-search-entry="([^"]+)"')
_entries = {}


def anchor(place, names, kind, about):
    """Marks the place that a search for any of `names` leads to. The first name is its title."""
    entry = escape(json.dumps({"names": names, "kind": kind, "about": about}))
    unseen_by_markdown = re.sub(r"[\\`*_\[\]$|{}]", lambda mark: f"&#{ord(mark[0])};", entry)
    return f'<span id="{place}" data-search-entry="{unseen_by_markdown}"></span>'


def unsearched(markdown, style=""):
    """Text that is no part of its section's entry, since it has entries of its own."""
    return f'<div class="{style}" data-search-exclude markdown>\n\n{markdown}\n\n</div>'


def on_pre_build(config):
    _entries.clear()


def on_page_content(html, page, config, files):
    for place, entry in _ANCHOR.findall(html):
        _entries[f"{page.url}#{place}"] = json.loads(unescape(entry))


def on_post_build(config):
    """Rewrites the theme's index of sections, as plain text, for assets/search.js."""
    path = Path(config.site_dir, "search/search_index.json")
    index = json.loads(path.read_text(encoding="utf-8"))
    pages = {each["location"]: _plain(each["title"]) for each in index["docs"]}
    sections = {
        each["location"]: {
            "title": _plain(each["title"]),
            "kind": pages[each["location"].partition("#")[0]] if "#" in each["location"] else "",
            "about": _plain(each["text"]),
        }
        for each in index["docs"]
        if not re.match("cases/.*#", each["location"])  # headings over cases, with nothing to read
    }
    index["docs"] = [{"location": at, **entry} for at, entry in (sections | _entries).items()]
    text = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
    path.write_text(text, encoding="utf-8")
    # A page opened from the disk may load a script, though not fetch a file.
    path.with_suffix(".js").write_text(f"var __index = {text}", encoding="utf-8")


def _plain(html):
    return " ".join(unescape(re.sub("<[^>]+>", "", html)).split())
