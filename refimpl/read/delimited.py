"""CSV and TSV as people and spreadsheets save them: the delimiter, the header and the rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from refimpl.core.errors import InvalidData, InvalidRequest, quoted
from refimpl.read.header import name_fields
from refimpl.read.sheet import Dialect, Field, Sheet, counted, some

DELIMITERS = "\t;,"
"""In order of preference: a line with both semicolons and commas has decimal commas."""

_SAMPLE = 100
_OPENS = re.compile(r"\[\s*[-+.0-9][^\[\],]*$")
_CLOSES = re.compile(r"[-+.0-9][^\[\]]*\]")

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""


def read_delimited(text: str, source: str, dialect: Dialect) -> Sheet:
    """The table in the text, without the titles, notes and blank rows around it."""
    delimiter = _given_delimiter(dialect) or _likeliest_delimiter(text)
    rows = list(_rows(text, delimiter, source))
    if not rows:
        raise InvalidData(f"{source}: the file is empty")
    start, end = _extent(rows, headed=dialect.get("header") is not False)
    skipped = [line for line, _ in rows[:start] + rows[end:]]
    rows = rows[start:end]
    skipped += _even_out(rows, source, delimiter)
    columns = zip(*[cells for _, cells in rows], strict=True)
    fields = [Field("", cells).recoded(str.strip) for cells in columns]
    sheet = Sheet(source, fields, [line for line, _ in rows], {**dialect, "delimiter": delimiter})
    if skipped:
        what = "line {} as a title or note" if len(skipped) == 1 else "lines {} as titles or notes"
        sheet.notes.append("skipped " + what.format(some(sorted(skipped))))
    name_fields(sheet)
    return sheet


def _given_delimiter(dialect: Dialect) -> str | None:
    given = dialect.get("delimiter")
    if given in ("tab", "\\t"):
        return "\t"
    if given is not None and (len(given) != 1 or given in '"\r\n'):
        raise InvalidRequest(f"--delimiter must be one character or `tab`, not {quoted(given)}")
    return given


def _rows(text: str, delimiter: str, source: str) -> Iterator[Row]:
    """The rows that have anything in them."""
    reader = csv.reader(StringIO(text + "\n\n"), delimiter=delimiter, skipinitialspace=True)
    brackets, last, line = delimiter in ",;" and "[" in text, text.count("\n") + 2, 1
    try:
        for cells in reader:
            if reader.line_num > line and (
                reader.line_num == last or _swallows_rows(cells, delimiter)
            ):
                raise InvalidData(f'{source}, line {line}: a quote (") opens and is not closed')
            if "".join(cells).strip():
                yield line, _rejoin_intervals(cells, delimiter) if brackets else cells
            line = reader.line_num + 1
    except csv.Error:
        raise InvalidData(
            f"{source}, line {line}: a cell passes the limit of {csv.field_size_limit():,} "
            'characters; is a quote (") left open?'
        ) from None


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    """Whether a cell with a line break holds a whole row's delimiters, as after a stray quote."""
    each = len(cells) - 1
    return each > 1 and any(c.count(delimiter) == each * c.count("\n") > 0 for c in cells)


def _rejoin_intervals(cells: list[str], delimiter: str) -> list[str]:
    """`[1, 3]` is one cell, even if it was typed without quotes."""
    joined = cells[:1]
    for cell in cells[1:]:
        if _OPENS.search(joined[-1].replace(",", ".")) and _CLOSES.match(cell):
            joined[-1] += f"{delimiter} {cell}"
        else:
            joined.append(cell)
    return joined


def _likeliest_delimiter(text: str) -> str:
    """A bar counts only if the first line has one, since it also separates a value's pieces."""
    start = text[:200_000]
    bar = "|" if "|" in start.lstrip().partition("\n")[0] else ""
    return max(DELIMITERS + bar, key=lambda delimiter: _fit(start, delimiter))


def _fit(text: str, delimiter: str) -> tuple[int, bool]:
    """How many of the first rows the delimiter cuts into the same number of cells."""
    widths: Counter[int] = Counter()
    try:
        for _, cells in islice(_rows(text, delimiter, ""), _SAMPLE):
            widths[len(cells)] += len(cells) > 1
    except InvalidData:  # the rows so far will do; the real reading reports the fault
        pass
    most = max(widths.values(), default=0)
    return most, not most and delimiter == ","


def _filled(cells: list[str]) -> list[int]:
    return [position for position, cell in enumerate(cells) if cell.strip()]


def _is_comment(cells: list[str]) -> bool:
    """`# …`, or the fence that a table keeps when it is copied out of Markdown."""
    return cells[0].startswith(("#", "```") if len(cells) == 1 else "# ")


def _extent(rows: list[Row], headed: bool) -> tuple[int, int]:
    """Where the table starts and ends. Lines that are far narrower than it are titles or notes."""
    sample = [_filled(cells) for _, cells in rows[:_SAMPLE]]
    spans = Counter(filled[-1] + 1 for filled in sample if len(filled) > 1)
    if not spans:
        return 0, len(rows)
    margin = min(filled[0] for filled in sample if len(filled) > 1)
    width = max(spans, key=lambda span: (spans[span], span)) - margin
    length = Counter(len(cells) for _, cells in rows[:_SAMPLE] if len(cells) > 1).most_common()[0][
        0
    ]

    def is_prose(row: int, set_apart: bool) -> bool:
        cells = rows[row][1]
        filled = _filled(cells)
        if len(cells) != length and _is_comment(cells):
            return True
        if filled[-1] + 1 >= margin + width or (len(cells) == length and not (headed or set_apart)):
            return False
        if filled[0] > margin:  # a header over pandas' index
            return len(filled) == 1 and width > 2
        return len(filled) <= (max(width - 2, 1) if set_apart else max((width - 1) // 2, 1))

    def gap_before(row: int) -> bool:
        return rows[row][0] > rows[row - 1][0] + 1

    start = 0
    while start < len(rows) - 1 and is_prose(start, gap_before(start + 1)):
        start += 1
    end = row = len(rows)
    while (row := row - 1) > start + 1 and _filled(rows[row][1])[-1] <= margin:
        if gap_before(row):
            end = row
    return start, end


def _even_out(rows: list[Row], source: str, delimiter: str) -> list[int]:
    """Give every row the first one's length, and take out comments. Returns the comments' lines."""
    if len({len(cells) for _, cells in rows}) == 1:
        return []
    first, head = rows[0]
    width, needed = len(head), _filled(head)[-1] + 1
    comments = set()
    for line, cells in rows:
        if len(cells) == width:
            continue
        if _is_comment(cells):
            comments.add(line)
        elif len(cells) < needed or any(map(str.strip, cells[width:])):
            advice = f"a cell with {quoted(delimiter)} in it needs quotes"
            raise InvalidData(
                f"{source}, line {line}: {counted(len(cells), 'cell')}, but line {first} has "
                f"{needed}; {advice if len(cells) > width else 'write ? for a missing value'}"
            )
        cells[:] = (cells + [""] * width)[:width]
    rows[:] = [row for row in rows if row[0] not in comments]
    return list(comments)
