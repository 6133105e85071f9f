"""From a file to rows of text: encoding, separator, title and header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import filterfalse, islice
from typing import NamedTuple

from charset_normalizer import from_bytes

from ..errors import InputError
from .cells import DECIMAL_COMMA, MISSING, THOUSANDS, TRUTH, figure, number, word

MAX_BYTES = 8 * 2**20
MAX_CELLS = 1_000_000
SAMPLED_LINES = 200

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "latin_1"]
_DECIMAL_POINT = re.compile(r"[-+]?[0-9]*\.[0-9]+")


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    """`skipped` numbers the lines above the table, and comments. Blank lines are not listed."""

    names: list[str]
    rows: list[Row]
    separator: str
    header_line: int | None
    skipped: list[int]
    row_names: bool  # the first column, as pandas and R write it: with no name, and no cell twice
    doubtful_points: bool  # whether 1.234 may mean 1234


def read_sheet(data: bytes, header: bool = True) -> Sheet:
    text = _text(data)
    separator = _separator(text)
    return _sheet(_rows(text, separator, strict=True), separator, header)


def _text(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise InputError(f"the table is past the limit of {MAX_BYTES // 2**20} MiB")
    decoded = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if decoded is None or "\0" in str(decoded):
        raise InputError("the file is not text; save it as CSV in UTF-8")
    return str(decoded).lstrip("\ufeff").rstrip("\x1a")


def _sheet(rows: list[Row], separator: str, header: bool) -> Sheet:
    comments = list(filter(_is_comment, rows))
    rows = list(filterfalse(_is_comment, rows))
    if not rows:
        raise InputError("the table is empty")
    start, names_row = _layout(rows, separator, header)
    body = rows[start:]
    if not body:
        raise InputError("the table has names but no rows; add `no_header` if they are data")
    width = _pad(body, names_row)
    names = names_row.cells if names_row else [""] * width
    above = [row.line for row in rows[:start] + comments if row is not names_row]
    # A spreadsheet's table need not begin in its first column.
    kept = [i for i in range(width) if names[i] or any(row.cells[i] for row in body)]
    return Sheet(
        names=[names[i] or f"x{place}" for place, i in enumerate(kept, 1)],
        rows=[Row(line, [cells[i] for i in kept]) for line, cells in body],
        separator=separator,
        header_line=names_row.line if names_row else None,
        skipped=sorted(above),
        row_names=names_row is not None
        and not names[kept[0]]
        and len({row.cells[kept[0]] for row in body}) == len(body),
        doubtful_points=_doubtful_points(body, separator),
    )


def _pad(body: list[Row], names_row: Row | None) -> int:
    """Fill short rows with empty cells, and return the width."""
    width = len((names_row or body[0]).cells)
    if names_row is None:
        width = max(len(row.cells) for row in body[:SAMPLED_LINES])
    if width * len(body) > MAX_CELLS:
        raise InputError(f"the table is past the limit of {MAX_CELLS:,} cells")
    for line, cells in body:
        if len(cells) > width:
            raise InputError(
                f"line {line} has {len(cells)} cells, and the table has {width} columns"
            )
        cells += [""] * (width - len(cells))
    return width


def _is_comment(row: Row) -> bool:
    return len(row.cells) == 1 and row.cells[0].startswith(("#", "```"))


def _doubtful_points(rows: list[Row], separator: str) -> bool:
    """Decimal commas and semicolons both come from places where a point marks thousands."""
    texts = {figure(cell) for row in rows for cell in row.cells}
    if any(map(DECIMAL_COMMA.fullmatch, texts)):
        return True
    decimals = filter(_DECIMAL_POINT.fullmatch, texts)
    return separator == ";" and all(map(THOUSANDS.fullmatch, decimals))


def _rows(text: str, separator: str, strict: bool = False) -> list[Row]:
    """The rows that are not blank, without their trailing empty cells."""
    if separator == " ":
        text = text.replace("\t", " ")
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    rows, line, count = [], 1, 0
    try:
        for raw in reader:
            cells = [cell.replace("\u200b", "").strip() for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(line, cells))
            line, count = reader.line_num + 1, count + len(cells)
            if count > MAX_CELLS:
                raise InputError(f"the table is past the limit of {MAX_CELLS:,} cells")
    except csv.Error as error:
        raise InputError(f"line {line} cannot be read ({error}); check its quotes") from None
    return rows


def _separator(text: str) -> str:
    """The first separator that splits most lines. Commas come late: they may be decimal marks."""
    sample = "".join(list(islice(io.StringIO(text, newline=""), SAMPLED_LINES)))
    for separator in SEPARATORS:
        rows = _rows(sample, separator)
        split = [len(row.cells) > 1 for row in rows]
        if split and (2 * sum(split) > len(split) or all(split[-2:])):
            return separator
    return ","


def _is_number(cell: str) -> bool:
    try:
        return bool(DECIMAL_COMMA.fullmatch(cell)) or number(cell, ",") is not None
    except InputError:  # too long; that is reported later, with its line and column
        return True


def _is_value(cell: str) -> bool:
    return _is_number(cell) or word(cell) in TRUTH


def _layout(rows: list[Row], separator: str, header: bool) -> tuple[int, Row | None]:
    """Where the data begin, and the row of names, if there is one."""
    widths = Counter(len(row.cells) for row in rows[-SAMPLED_LINES:])
    full = max(widths, key=lambda width: (widths[width], width))
    # A wider row may name a last column that is empty. Between spaces it is only a long title.
    widest = full if separator == " " else MAX_CELLS
    first = next(place for place, row in enumerate(rows) if full <= len(row.cells) <= widest)
    # A row of values with cells missing or to spare is damaged data, and must not pass for a title.
    while first and 2 * sum(map(_is_number, rows[first - 1].cells)) > len(rows[first - 1].cells):
        first -= 1
    if not header:
        return first, None
    sample = [row.cells for row in rows[first + 1 :] if len(row.cells) == full][-SAMPLED_LINES:]
    # For each column of values, the test that most of its cells pass.
    tests: dict[int, Callable[[str], bool]] = {}
    for i, column in enumerate(zip(*(sample or [rows[-1].cells]), strict=True)):
        for test in (_is_value, _is_number):
            if 2 * sum(map(test, column)) >= len(column):
                tests[i] = test

    def names(row: Row) -> list[bool]:
        cells = [(row.cells[i], test) for i, test in tests.items() if i < len(row.cells)]
        return [not test(cell) and word(cell) not in MISSING for cell, test in cells]

    if tests and not any(names(rows[first])):
        return first, None
    while 2 * len(tests) >= full and first + 1 < len(rows) and all(names(rows[first + 1])):
        first += 1
    return first + 1, rows[first]
