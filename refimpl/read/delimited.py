"""CSV and TSV as people and spreadsheets save them: the delimiter, the header and the rows."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from io import StringIO
from itertools import islice

from refimpl.core.errors import InvalidData, quoted
from refimpl.read.header import take_rows
from refimpl.read.sheet import Dialect, Field, Sheet, counted, fold, some
from refimpl.read.spellings import is_quantity

DELIMITERS = "\t;,"
"""In order of preference: a line with both semicolons and commas has decimal commas."""

_SAMPLE = 100
_OPENS = re.compile(r"\[\s*[-+.0-9][^\[\]]*$")
_CLOSES = re.compile(r"[-+.0-9][^\[\]]*\]")

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""


def read_delimited(text: str, source: str, dialect: Dialect, wanted: Collection[str]) -> Sheet:
    """The table in the text, without the titles and notes around it.

    In a file of queries some columns are `wanted` by name, and a row with nothing in it is a row.
    """
    text, wanted = text.rstrip("\n"), set(map(fold, wanted))
    delimiter = dialect.get("delimiter") or _likeliest_delimiter(text, wanted)
    rows, headed = list(_rows(text, delimiter, source)), dialect.get("header") is not False
    if not any("".join(cells).strip() for _, cells in rows):
        raise InvalidData(f"{source}: the file is empty")
    start = _start(rows, headed, wanted)
    if headed and _has_row_names(rows[start:], text, delimiter):
        rows[start][1].insert(0, "")
    skipped = [line for line, cells in rows[:start] if _filled(cells)]
    rows = list(_body(rows[start:], bool(wanted), skipped, source, delimiter))
    sheet = Sheet(source, [line for line, _ in rows], {**dialect, "delimiter": delimiter})
    if skipped:
        what = "line {} as a title or note" if len(skipped) == 1 else "lines {} as titles or notes"
        sheet.notes.append("skipped " + what.format(some(skipped)))
    take_rows(sheet, [cells for _, cells in rows], _field, least=len(wanted))
    return sheet


def _field(name: str, cells: Sequence[str]) -> Field:
    texts = dict.fromkeys(cells)
    return Field(name, cells, dict(zip(texts, map(str.strip, texts), strict=True)))


def _rows(text: str, delimiter: str, source: str) -> Iterator[Row]:
    reader = csv.reader(StringIO(text + "\n\n"), delimiter=delimiter, skipinitialspace=True)
    brackets, last, line = delimiter in ",;" and "[" in text, text.count("\n") + 2, 1
    prose = "\0" if f"{delimiter} " in text[: text.find("\n")] else f"{delimiter} "
    try:
        for cells in reader:
            if reader.line_num > line and (
                reader.line_num == last or _swallows_rows(cells, delimiter, prose, line)
            ):
                raise InvalidData(f'{source}, line {line}: a quote (") opens and is not closed')
            if line < last:
                yield line, _rejoin_intervals(cells, delimiter) if brackets else cells
            line = reader.line_num + 1
    except csv.Error:
        raise InvalidData(
            f"{source}, line {line}: a cell passes the limit of {csv.field_size_limit():,} "
            'characters; is a quote (") left open?'
        ) from None


def _swallows_rows(cells: list[str], delimiter: str, prose: str, line: int) -> bool:
    """Whether each line of a row with line breaks would be a whole row, were the quotes stray."""
    lines = filter(None, delimiter.join(cells).replace(prose, "").split("\n"))
    may_be_title = line == 1 and len(cells) == 1
    return not may_be_title and all(each.count(delimiter) >= len(cells) - 1 for each in lines)


def _rejoin_intervals(cells: list[str], delimiter: str) -> list[str]:
    """`[1, 3]` is one cell, even if it was typed without quotes."""
    joined = cells[:1]
    for cell in cells[1:]:
        if _CLOSES.match(cell) and _OPENS.search(joined[-1]):
            joined[-1] += f"{delimiter} {cell}"
        else:
            joined.append(cell)
    return joined


def _likeliest_delimiter(text: str, wanted: Collection[str]) -> str:
    """A bar counts only if the first line has one, since it also separates a value's pieces."""
    first, _, rest = text[:200_000].lstrip().partition("\n")
    if fold(first) in wanted and re.fullmatch(r"(?:[0-9],[0-9]|[^,;\t])*+", rest):
        return ";" if "," in rest else ","  # one column, whose commas are in its numbers
    return max(DELIMITERS + "|" * ("|" in first), key=lambda each: _fit(text[:200_000], each))


def _fit(text: str, delimiter: str) -> tuple[int, bool]:
    """How many of the first rows the delimiter cuts into the same number of cells."""
    widths: Counter[int] = Counter()
    with suppress(InvalidData):  # the rows so far will do; the real reading reports the fault
        for _, cells in islice(_rows(text, delimiter, ""), _SAMPLE):
            widths[len(cells)] += len(cells) > 1
    most = max(widths.values(), default=0)
    return most, not most and delimiter == ","


def _filled(cells: list[str]) -> list[int]:
    return [position for position, cell in enumerate(cells) if cell.strip()]


def _is_comment(cells: list[str]) -> bool:
    """`# …`, or the fence that a table keeps when it is copied out of Markdown."""
    return cells[0].startswith(("#", "```") if len(cells) == 1 else "# ")


def _start(rows: list[Row], headed: bool, wanted: Collection[str]) -> int:
    """Where the table starts. Lines above it that are far narrower than it are titles."""
    sample = [(len(c), filled) for _, c in rows[:_SAMPLE] if len(filled := _filled(c)) > 1]
    margin = min((filled[0] for _, filled in sample), default=0)
    spans = Counter(filled[-1] + 1 - margin for _, filled in sample)
    width = max(spans, key=lambda span: (spans[span], span), default=1)
    length = max(lengths := [size for size, _ in sample], key=lengths.count, default=1)
    for start, (_, cells) in enumerate(rows[:-1]):
        if not (filled := _filled(cells)):
            is_title = headed or len(cells) < 2 or not wanted
        elif len(cells) != length and _is_comment(cells):
            is_title = True
        elif filled[-1] + 1 >= margin + width or (wanted and any(fold(c) in wanted for c in cells)):
            is_title = False
        elif not headed:
            is_title = len(cells) == 1 and not is_quantity(cells[0])
        elif filled[0] > margin:  # a header over pandas' index
            is_title = len(filled) == 1 and width > 2
        else:
            set_apart = not _filled(rows[start + 1][1])
            is_title = len(filled) <= max(width - 2 if set_apart else (width - 1) // 2, 1)
        if not is_title:
            return start
    return len(rows) - 1


def _has_row_names(rows: list[Row], text: str, delimiter: str) -> bool:
    """R's `write.table` starts each row with its name, quoted or a count, under no heading."""
    width = len(rows[0][1]) + 1
    if len(rows) < 2 or len(rows[1][1]) != width or not rows[1][1][-1].strip():
        return False
    names = [cells[0] for _, cells in rows[1:] if len(cells) == width]
    counts = delimiter != "," and names == list(map(str, range(1, len(rows))))
    return len(set(names)) == len(rows) - 1 and (counts or f'\n"{names[0]}"' in text)


def _body(
    rows: list[Row], keep_empty: bool, skipped: list[int], source: str, delimiter: str
) -> Iterator[Row]:
    """The rows, each as long as the first. The lines of comments and notes join `skipped`."""
    first, head = rows[0]
    width, needed = len(head), max(_filled(head), default=len(head) - 1) + 1
    end = len(rows)
    while width > 1 and end > 1 and len(rows[end - 1][1]) <= 1:
        end -= 1
    gap = next((line for line, cells in rows[end:] if not cells), rows[-1][0])
    for line, cells in rows:
        if not any(map(str.strip, cells)):
            if keep_empty and (len(cells) > 1 or width == 1):
                yield line, [""] * width
        elif len(cells) == width:
            yield line, cells
        elif _is_comment(cells) or (line > gap and not _may_be_row(cells[0], rows[:end])):
            skipped.append(line)
        elif len(cells) < needed or any(map(str.strip, cells[width:])):
            advice = f"a cell with {quoted(delimiter)} in it needs quotes"
            raise InvalidData(
                f"{source}, line {line}: {counted(len(cells), 'cell')}, but line {first} has "
                f"{needed}; {advice if len(cells) > width else 'write ? for a missing value'}"
            )
        else:
            yield line, (cells + [""] * width)[:width]


def _may_be_row(text: str, rows: list[Row]) -> bool:
    """Whether a lone cell below the table starts as a row would."""
    word = re.split(r"[\s,;]", text)[0]
    return is_quantity(word) or any(cells[:1] in ([word], [text]) for _, cells in rows)
