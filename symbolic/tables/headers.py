"""Guessing where a table's data begin. A wrong guess loses or gains a row, so doubts are told."""

from collections import Counter
from collections.abc import Callable

from ..errors import InputError
from .cells import DECIMAL_COMMA, MISSING, TRUTH, Row, number, word

SAMPLED_ROWS = 200

_Tests = dict[int, Callable[[str], bool]]  # for each column of values, what most of its cells pass


def find_header(
    rows: list[Row], spaced: bool, header: bool | None
) -> tuple[int, Row | None, list[str]]:
    """The place of the first row of data, the row of names if there is one, and any doubts."""
    first, width = _first_full_row(rows, spaced)
    if header is False:
        return first, None, []
    tests = _tests(rows, first, width)
    if header is None and _counts_the_rest(rows[first], rows[first + 1 :]):
        doubt = "counts the rows and inputs, as scikit-learn writes it, and is left out"
        return first + 1, None, [f"line {rows[first].line} {doubt}; {_CHOICE}"]
    if header is None and tests and not any(_are_names(rows[first], tests)):
        return (
            first,
            None,
            _doubt(rows[first], "data", _unlike_data(rows[first], rows[first + 1 :])),
        )
    while (
        2 * len(tests) >= width
        and first + 1 < len(rows)
        and all(_are_names(rows[first + 1], tests))
    ):
        first += 1
    top, rest = rows[first], rows[first + 1 :]
    if header:
        return first + 1, top, []
    recurring = [word(cell) in seen for cell, seen in zip(top.cells, _seen(rest), strict=False)]
    if not tests and 2 * sum(recurring) > len(top.cells):
        reason = None if all(recurring) else "not all of its words recur below"
        return first, None, _doubt(top, "data", reason)
    return first + 1, top, _doubt(top, "names", _unlike_names(top, rest, tests, recurring))


_CHOICE = "`header` reads it as names, and `no_header` as data"


def _doubt(row: Row, reading: str, reason: str | None) -> list[str]:
    return [f"line {row.line} is read as {reading}, but {reason}; {_CHOICE}"] if reason else []


def _is_number(cell: str) -> bool:
    try:
        return bool(DECIMAL_COMMA.fullmatch(cell)) or number(cell, ",") is not None
    except InputError:  # too long; that is reported later, with its line and column
        return True


def _is_value(cell: str) -> bool:
    return _is_number(cell) or word(cell) in TRUTH


def _first_full_row(rows: list[Row], spaced: bool) -> tuple[int, int]:
    widths = Counter(len(row.cells) for row in rows[-SAMPLED_ROWS:])
    full = max(widths, key=lambda width: (widths[width], width))
    # A wider row may name a last column that is empty. Between spaces it is only a long title.
    fits = full.__eq__ if spaced else full.__le__
    first = next(place for place, row in enumerate(rows) if fits(len(row.cells)))
    # A row of values with cells missing or to spare is damaged data, and must not pass for a title.
    while first and 2 * sum(map(_is_number, rows[first - 1].cells)) > len(rows[first - 1].cells):
        first -= 1
    return first, full


def _tests(rows: list[Row], first: int, width: int) -> _Tests:
    sample = [row.cells for row in rows[first + 1 :] if len(row.cells) == width][-SAMPLED_ROWS:]
    return {
        place: test
        for place, column in enumerate(zip(*(sample or [rows[-1].cells]), strict=True))
        for test in (_is_value, _is_number)
        if 2 * sum(map(test, column)) >= len(column)
    }


def _are_names(row: Row, tests: _Tests) -> list[bool]:
    cells = [(row.cells[i], test) for i, test in tests.items() if i < len(row.cells)]
    return [not test(cell) and word(cell) not in MISSING for cell, test in cells]


def _seen(rows: list[Row]) -> list[set[str]]:
    """The words of each column."""
    columns: list[set[str]] = [set() for _ in range(max((len(r.cells) for r in rows), default=0))]
    for row in rows:
        for column, cell in zip(columns, row.cells, strict=False):
            column.add(cell)
    return [set(map(word, column)) for column in columns]


def _counts_the_rest(top: Row, rest: list[Row]) -> bool:
    counts = [str(len(rest)), str(len(rest[0].cells) - 1)] if rest else None
    return top.cells[:2] == counts and not any(map(_is_value, top.cells[2:] or ["0"]))


def _unlike_data(top: Row, rest: list[Row]) -> str | None:
    places = [str(place) for place in range(len(top.cells) + 1)]
    if len(top.cells) > 1 and top.cells in (places[:-1], places[1:]):
        return f"it is {', '.join(top.cells[:3])}, … and may be names, as pandas writes them"
    columns = list(zip(top.cells, _seen(rest), strict=False))
    few_values = [(cell, seen) for cell, seen in columns if 2 * len(seen) <= len(rest)]
    distinct = len(set(top.cells)) == len(top.cells)
    if distinct and few_values and all(word(cell) not in seen for cell, seen in few_values):
        return "its values do not recur as the others do, so it may be names"
    numbered = len(top.cells) > 1 and top.cells[:-1] in (places[:-2], places[1:-1])
    for cell, seen in columns[-1:] if numbered else few_values:
        if not _is_value(cell) and word(cell) not in seen | MISSING:
            return f'"{cell[:40]}" does not recur below it, so it may be names'
    return None


def _unlike_names(top: Row, rest: list[Row], tests: _Tests, recurring: list[bool]) -> str | None:
    if any(_is_number(top.cells[place]) for place in tests if place < len(top.cells)):
        return "it has a number above a column of numbers"
    if tests or not rest:
        return None
    if any(recurring):
        return f'"{top.cells[recurring.index(True)][:40]}" recurs below it'
    if all(len(seen) == len(rest) for seen in _seen(rest)):
        return "all the rows are words that do not recur"
    return None
