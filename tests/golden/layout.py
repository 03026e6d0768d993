"""How a case file is laid out: what fits stays on one line, and long lists and tables wrap."""

import json

WIDTH = 110
LONG_TABLE = 12
ALWAYS_OPEN = {"cases", "request", "children", "working"}


def flat(value):
    return json.dumps(value, ensure_ascii=False)


def must_open(value, key):
    if key in ALWAYS_OPEN:
        return not isinstance(value, dict) or "attributes" in value
    return isinstance(value, dict) and any(must_open(v, k) for k, v in value.items())


def one_a_line(items, key):
    if key == "rows":
        return len(items) <= LONG_TABLE
    return key in ALWAYS_OPEN or any(isinstance(item, dict | list) for item in items)


def wrapped(items, room):
    """Items joined into lines of at most `room` characters."""
    lines = [flat(items[0])]
    for text in map(flat, items[1:]):
        if len(lines[-1]) + len(text) + 3 > room:
            lines.append(text)
        else:
            lines[-1] += f", {text}"
    return lines


def lay_out(value, key=None, indent=""):
    """The value as JSON text, to follow `"key": ` at this indent."""
    fits = len(f'{indent}"{key}": {flat(value)},') <= WIDTH
    if not value or not isinstance(value, dict | list) or (fits and not must_open(value, key)):
        return flat(value)
    inner = indent + "  "
    if isinstance(value, dict):
        lines = [f"{flat(k)}: {lay_out(v, k, inner)}" for k, v in value.items()]
    elif one_a_line(value, key):
        lines = [lay_out(item, None, inner) for item in value]
    else:
        lines = wrapped(value, WIDTH - len(inner))
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    return f"{opening}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{closing}"


def file_text(document):
    return lay_out(document) + "\n"
