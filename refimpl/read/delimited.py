"""CSV and TSV as people and spreadsheets save them: the delimiter, the header and the rows."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from io import StringIO
from itertools import islice

from refimpl.core.errors import InvalidData, counted, quoted, some
from refimpl.read.columns import take_rows
from refimpl.read.quantities import is_quantity
from refimpl.read.sheet import Field, Sheet, fold

DELIMITERS = "\t;,"
"""In order of preference: a line with both semicolons and commas has decimal commas."""

_SAMPLE = 100

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""


def read_delimited(sheet: Sheet, text: str) -> None:
    """The table in the text, without the titles and notes around it.

    Where a model's columns are wanted, a row with nothing in it is a row.
    """
    text, options = text.rstrip("\n"), sheet.options
    wanted = set(map(fold, sheet.schema.names if sheet.schema else ()))
    delimiter = options["delimiter"] = options["delimiter"] or _delimiter(text[:200_000], wanted)
    rows, headed = list(_rows(text, delimiter)), options["header"] is not False
    if not any(_filled(cells) for _, cells in rows):
        raise InvalidData("the file is empty")
    start = _start(rows, headed, wanted)
    if headed and _has_row_names(rows[start:], text, delimiter):
        rows[start][1].insert(0, "")
    body = dict(_body(rows[start:], headed, bool(wanted), delimiter))
    if skipped := [line for line, cells in rows if line not in body and _filled(cells)]:
        what = "line {} as a title or note" if len(skipped) == 1 else "lines {} as titles or notes"
        sheet.notes.append(f"skipped {what.format(some(skipped))}")
    sheet.lines = list(body)
    options["header"] = headed if wanted else options["header"]  # it need not look like one
    take_rows(sheet, list(body.values()), _field)
    while not headed and sheet.fields[max(len(wanted), 1) :] and not any(sheet.fields[-1].texts):
        sheet.fields.pop()  # a trailing delimiter


def _field(sheet: Sheet, name: str, cells: Sequence[str]) -> Field:
    return Field(sheet, name, cells, {cell: cell.strip() for cell in dict.fromkeys(cells)})


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(StringIO(text + "\n\n"), delimiter=delimiter, skipinitialspace=True)
    brackets, last, line = delimiter in ",;" and "[" in text, text.count("\n") + 2, 1
    prose = "\0" if f"{delimiter} " in text[: text.find("\n")] else f"{delimiter} "
    try:
        for cells in reader:
            if reader.line_num > line and (
                reader.line_num == last or _swallows_rows(cells, delimiter, prose, line)
            ):
                raise InvalidData(f'line {line}: a quote (") opens and is not closed')
            if line < last:
                yield line, _rejoin_intervals(cells, delimiter) if brackets else cells
            line = reader.line_num + 1
    except csv.Error:
        limit = f"a cell passes the limit of {csv.field_size_limit():,} characters"
        raise InvalidData(f'line {line}: {limit}; is a quote (") left open?') from None


def _swallows_rows(cells: list[str], delimiter: str, prose: str, line: int) -> bool:
    """Whether each line of a row with line breaks would be a whole row, were the quotes stray."""
    lines = filter(None, delimiter.join(cells).replace(prose, "").split("\n"))
    may_be_title = line == 1 and len(cells) == 1
    return not may_be_title and all(each.count(delimiter) >= len(cells) - 1 for each in lines)


def _rejoin_intervals(cells: list[str], delimiter: str) -> list[str]:
    """`[1, 3]` is one cell, even if it was typed without quotes."""
    cut = r"(\[ *[-+.0-9][^][\0]*)\0(?=[-+.0-9][^][\0]*\])"
    return cells and re.sub(cut, rf"\1{delimiter} ", "\0".join(cells)).split("\0")


def _delimiter(text: str, wanted: Collection[str]) -> str:
    """The one that cuts the most of the first rows into the same number of cells."""

    def fit(delimiter: str) -> tuple[int, bool]:
        widths: Counter[int] = Counter()
        with suppress(InvalidData):  # the rows so far will do; the real reading reports the fault
            for _, cells in islice(_rows(text, delimiter), _SAMPLE):
                widths[len(cells)] += len(cells) > 1
        return (most := max(widths.values(), default=0)), not most and delimiter == ","

    first, _, rest = text.lstrip().partition("\n")
    if fold(first) in wanted and re.fullmatch(r"(?:[0-9],[0-9]|[^,;\t])*+", rest):
        return ";" if "," in rest else ","  # one column, whose commas are in its numbers
    return max(DELIMITERS + "|" * ("|" in first), key=fit)  # a bar also separates a value's pieces


def _filled(cells: list[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def _is_comment(cells: list[str]) -> bool:
    """`# …`, or the fence that a table keeps when it is copied out of Markdown."""
    return cells[0].startswith(("#", "```") if len(cells) == 1 else "# ")


def _start(rows: list[Row], headed: bool, wanted: Collection[str]) -> int:
    """Where the table starts. Lines above it that are far narrower than it are titles."""
    sizes = [(len(cells), n) for _, cells in rows[:_SAMPLE] if (n := _filled(cells)) > 1]
    length, width = max(sorted(sizes, reverse=True), key=sizes.count, default=(1, 1))
    for start, (_, cells) in enumerate(rows[:-1]):
        if not _filled(cells):
            is_title = headed or len(cells) < 2 or not wanted
        elif len(cells) != length and _is_comment(cells):
            is_title = True
        elif (len(cells) == length and cells[-1]) or any(fold(cell) in wanted for cell in cells):
            is_title = False
        elif not headed:
            is_title = len(cells) == 1 and not is_quantity(cells[0])
        else:
            set_apart = not _filled(rows[start + 1][1])
            is_title = _filled(cells) <= max(width - 2 if set_apart else (width - 1) // 2, 1)
        if not is_title:
            return start
    return len(rows) - 1


def _has_row_names(rows: list[Row], text: str, delimiter: str) -> bool:
    """R's `write.table` starts each row with its name, quoted or a count, under no heading."""
    names = [cells[0] for _, cells in rows if len(cells) == len(rows[0][1]) + 1]
    if not 0 < len(set(names)) == len(rows) - 1 or not rows[1][1][-1].strip():
        return False
    counts = delimiter != "," and names == list(map(str, range(1, len(rows))))
    return counts or f'\n"{names[0]}"' in text


def _body(rows: list[Row], headed: bool, keep_empty: bool, delimiter: str) -> Iterator[Row]:
    """The rows, each as long as the first, without comments, notes and repeated headers."""
    first, head = rows[0]
    width, end = len(head), len(rows)
    needed = max((n for n, name in enumerate(head, 1) if name.strip()), default=width)
    while width > 1 and end > 1 and len(rows[end - 1][1]) <= 1:
        end -= 1
    gap = next((line for line, cells in rows[end:] if not cells), rows[-1][0])
    for line, cells in rows:
        if not any(map(str.strip, cells)):
            if keep_empty and (len(cells) > 1 or width == 1):
                yield line, [""] * width
        elif len(cells) == width:
            if cells != head or not (headed and line > first and width > 1):
                yield line, cells
        elif _is_comment(cells) or (line > gap and not _may_be_row(cells[0], rows[:end])):
            continue
        elif len(cells) < needed or _filled(cells[width:]):
            advice = f"a cell with {quoted(delimiter)} in it needs quotes"
            advice = advice if len(cells) > width else "write ? for a missing value"
            found = f"{counted(len(cells), 'cell')}, but line {first} has {needed}"
            raise InvalidData(f"line {line}: {found}; {advice}")
        else:
            yield line, (cells + [""] * width)[:width]


def _may_be_row(text: str, rows: list[Row]) -> bool:
    """Whether a lone cell below the table starts as a row would."""
    word = re.split(r"[\s,;]", text)[0]
    return is_quantity(word) or any(cells[:1] in ([word], [text]) for _, cells in rows)
