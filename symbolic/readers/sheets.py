"""From text to a sheet: rows of cells under their names."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import filterfalse, islice

from ..errors import InputError
from .cells import DECIMAL_COMMA, THOUSANDS, Row, figure
from .headers import find_header

MAX_CELLS = 1_000_000
SAMPLED_LINES = 200

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
FORMATS = {"xlsx": "an Excel sheet's cells", "arff": "ARFF's rules"}
_DECIMAL_POINT = re.compile(r"[-+]?[0-9]*\.[0-9]+")


@dataclass(frozen=True)
class Sheet:
    """`skipped` numbers the lines above the table, and comments. Blank lines are not listed."""

    names: list[str]
    rows: list[Row]
    separator: str
    header_line: int | None
    skipped: list[int] = field(default_factory=list)
    row_names: bool = False  # a first column with no name and no cell twice, as pandas writes it
    doubtful_points: bool = False  # whether 1.234 may mean 1234
    warnings: list[str] = field(default_factory=list)


def split_text(text: str) -> tuple[list[Row], str]:
    separator = _separator(text)
    return _rows(text, separator, strict=True), separator


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise InputError(f"the table is past the limit of {MAX_CELLS:,} cells")


def trimmed(raw: Iterable[str]) -> list[str]:
    cells = [cell.replace("\u200b", "").strip() for cell in raw]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def arranged(rows: list[Row], separator: str, header: bool | None) -> Sheet:
    """Tell the data from the names, titles and comments."""
    comments = list(filter(_is_comment, rows))
    rows = list(filterfalse(_is_comment, rows))
    if not rows:
        raise InputError("the table is empty")
    start, names_row, doubts = find_header(rows, separator == " ", header)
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
        warnings=doubts,
        doubtful_points=_doubtful_points(body, separator),
    )


def _pad(body: list[Row], names_row: Row | None) -> int:
    """Fill short rows with empty cells, and return the width."""
    width = len((names_row or body[0]).cells)
    if names_row is None:
        width = max(len(row.cells) for row in body[:SAMPLED_LINES])
    check_cells(width * len(body))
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
            if cells := trimmed(raw):
                rows.append(Row(line, cells))
            line = reader.line_num + 1
            check_cells(count := count + len(cells))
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
