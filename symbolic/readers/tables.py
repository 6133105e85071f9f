"""From rows of text to points and labels, with an account of every choice made on the way."""

import csv
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...proofs.certificates.kernels import check_size
from ..errors import InputError
from ..exact import Number, number_text
from ..notation import name_text
from ..points import PointSet
from . import cells
from .cells import MISSING, TRUTH, Sheet, word
from .formulas import parse_number

MAX_ONE_HOT = 1_000


@dataclass(frozen=True)
class Choices:
    """The command line's options for reading a table."""

    no_header: bool = False
    inputs: Sequence[str] = ()
    ignore: Sequence[str] = ()
    map: Sequence[str] = ()
    one_hot: bool = False
    signed: bool = False
    label: str | None = None
    positive: str | None = None


@dataclass(frozen=True)
class Table:
    points: PointSet
    labels: str
    lines: list[int]
    reading: dict[str, Any]  # as `--json` prints it
    warnings: list[str]


@dataclass(frozen=True)
class _Column:
    name: str
    texts: list[str]
    values: dict[str, Number | None]  # for each distinct text; `None` for a word with no value


def load_table(path: str, choices: Choices, labelled: bool) -> Table:
    try:
        with open(path, "rb") as file:
            data = file.read(cells.MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    return read_table(data, choices, labelled)


def read_table(data: bytes, choices: Choices, labelled: bool) -> Table:
    sheet = cells.read_sheet(data, header=not choices.no_header)
    check_size(len(sheet.rows), len(sheet.names))
    names, mapping = _distinct(sheet.names), _mapping(choices.map)
    label = None
    if labelled:
        label = len(names) - 1 if choices.label is None else _find(choices.label, names)
    chosen = _select(choices.inputs, names) or [i for i in range(len(names)) if i != label]
    if label in chosen:
        raise InputError(f"{name_text(names[label or 0])} is the label, so it cannot be an input")
    ignored = set(_select(choices.ignore, names))
    if label in ignored:
        raise InputError(f"{name_text(names[label or 0])} is the label; name another with `label`")
    chosen, warnings = [i for i in chosen if i not in ignored], list[str]()
    codings = {}
    if sheet.row_names and not choices.inputs and 0 in chosen and len(chosen) > 1:
        chosen.remove(0)
        codings[names[0]] = "row names, left out"
        warnings.append("the first column has no name, and is left out as the rows' names")
    columns = [_column(sheet, i, names[i], mapping) for i in chosen]
    if not columns:
        raise InputError("the table has no input columns; separate cells by commas or tabs")
    lines = [row.line for row in sheet.rows]
    if len(columns) > 1 and not choices.inputs and _numbers_rows(columns[0]):
        name = name_text(columns[0].name)
        warnings.append(f"{name} looks like a row number, but is an input; `ignore` leaves it out")
    # With no words to spread out, `one_hot` can only be meant for the numbers.
    wordy = any(None in column.values.values() for column in columns)
    inputs: list[tuple[str, list[Number]]] = []
    for column in columns:
        distinct = set(column.values.values())
        spread = choices.one_hot and (None in distinct if wordy else len(distinct) > 2)
        coded, codings[column.name] = (
            _one_hot(column, choices.signed)
            if spread
            else _plain(column, choices.signed, lines, warnings)
        )
        inputs += coded
        check_size(len(lines), len(inputs))
    reading = {
        "separator": cells.SEPARATORS[sheet.separator],
        "header_line": sheet.header_line,
        "skipped_lines": sheet.skipped,
        "rows": len(lines),
        "columns": codings,
    }
    labels = ""
    if label is not None:
        columns.append(_column(sheet, label, names[label], mapping))
        labels, positive = _labels(columns[-1], choices.positive, sheet.separator, warnings)
        reading |= {"label": names[label], "positive": positive}
    seen = {word(text) for column in columns for text in column.values}
    warnings += [
        f'`map` names "{name}", which is in no cell' for name in mapping if name not in seen
    ]
    points = PointSet(
        _distinct([name for name, _ in inputs]), zip(*(v for _, v in inputs), strict=True)
    )
    return Table(points, labels, lines, reading, warnings)


def _distinct(names: list[str]) -> list[str]:
    taken: dict[str, int] = {}
    for name in names:
        unique = name
        while unique in taken:
            taken[name] += 1
            unique = f"{name} ({taken[name]})"
        taken[unique] = 1
    return list(taken)


def _items(option: str) -> list[str]:
    """A comma-separated option's items. Double quotes protect a comma."""
    return [
        item.strip()
        for item in next(csv.reader([" ".join(option.splitlines())], skipinitialspace=True))
    ]


def _mapping(options: Sequence[str]) -> dict[str, Number]:
    mapping: dict[str, Number] = {}
    for item in (item for option in options for item in _items(option)):
        name, sign, text = item.rpartition("=")
        if not sign or (value := parse_number(text)) is None:
            raise InputError(f'`map` takes word=number, not "{item}"')
        if mapping.setdefault(word(name.strip()), value) != value:
            raise InputError(f'`map` gives "{name}" two values')
    return mapping


def _find(wanted: str, names: list[str]) -> int:
    """A column by its name, in any case, or else by its number from 1."""
    if wanted in names:
        return names.index(wanted)
    alike = [i for i, name in enumerate(names) if word(name) == word(wanted.strip())]
    if len(alike) == 1:
        return alike[0]
    if type(number := parse_number(wanted)) is int and 1 <= number <= len(names):
        return number - 1
    known = ", ".join(map(name_text, names[:30]))
    raise InputError(f'there is no column "{wanted}"; the columns are {known}')


def _select(options: Sequence[str], names: list[str]) -> list[int]:
    wanted = [
        item for option in options for item in ([option] if option in names else _items(option))
    ]
    return list(dict.fromkeys(_find(item, names) for item in wanted))


def _column(sheet: Sheet, index: int, name: str, mapping: dict[str, Number]) -> _Column:
    values: dict[str, Number | None] = {}
    for line, row in sheet.rows:
        if (text := row[index]) in values:
            continue
        try:
            values[text] = _value(text, sheet, mapping)
        except InputError as error:
            raise InputError(f"line {line}, column {name_text(name)}: {error}") from None
    return _Column(name, [row.cells[index] for row in sheet.rows], values)


def _value(text: str, sheet: Sheet, mapping: dict[str, Number]) -> Number | None:
    if word(text) in mapping:
        return mapping[word(text)]
    if word(text) in MISSING:
        mark = f'"{text}" marks a missing value; if it is a value, use `map`'
        raise InputError(mark if text else "the cell is empty")
    if "\n" in text or "\r" in text:
        raise InputError("the cell runs over several lines; check its quotes")
    value, figure = cells.number(text, sheet.separator), cells.figure(text)
    if cells.THOUSANDS.fullmatch(figure) and (
        value is None or ("." in text and sheet.doubtful_points)
    ):
        head, tail, unit = figure[:-4], figure[-3:], text[len(figure) :]
        readings = f"{head}{tail}{unit} or {head}.{tail}0{unit}"
        raise InputError(f'"{text}" may be thousands or decimals; write {readings}')
    return TRUTH.get(word(text)) if value is None else value


def _numbers_rows(column: _Column) -> bool:
    values, count = [column.values[text] for text in column.texts], len(column.texts)
    return count >= 4 and values in (list(range(count)), list(range(1, count + 1)))


def _plain(
    column: _Column, signed: bool, lines: list[int], warnings: list[str]
) -> tuple[list[tuple[str, list[Number]]], str]:
    values: dict[str, Number] = {}
    for text, value in column.values.items():
        if value is None:
            raise InputError(
                f"line {lines[column.texts.index(text)]}, column {name_text(column.name)}: "
                f'"{text[:40]}" is not a number; use `map`, `one_hot` or `ignore`'
            )
        values[text] = value
    if signed and set(values.values()) <= {0, 1}:
        values = {text: 2 * value - 1 for text, value in values.items()}
    spellings = defaultdict(set)
    for text, value in values.items():
        number = cells.number(text, ";")
        spellings[value].add(word(text) if number is None else number_text(number))
    for value, texts in spellings.items():
        if len(texts) > 1:
            same = " and ".join(f'"{text}"' for text in sorted(texts))
            warnings.append(f"in column {name_text(column.name)}, {same} all become {value}")
    coding = [
        number_text(value)
        if texts == {number_text(value)}
        else f"{'/'.join(sorted(texts))} → {value}"
        for value, texts in sorted(spellings.items())
    ]
    shown = (
        ", ".join(coding)
        if len(coding) <= 8
        else f"{len(coding)} values, {coding[0]} to {coding[-1]}"
    )
    return [(column.name, [values[text] for text in column.texts])], shown


def _classes(column: _Column) -> dict[str, str]:
    """For each text, the name of its class. 1.0 is 1, and so is a word whose value is 1."""
    first: dict[object, str] = {}
    return {
        text: first.setdefault(word(text) if value is None else value, text)
        for text, value in column.values.items()
    }


def _one_hot(column: _Column, signed: bool) -> tuple[list[tuple[str, list[Number]]], str]:
    classes = _classes(column)
    kinds = sorted(set(classes.values()))
    if len(kinds) > MAX_ONE_HOT:
        raise InputError(f"`one_hot` is past its limit of {MAX_ONE_HOT:,} values in {column.name}")
    check_size(len(column.texts), len(kinds))
    off = -1 if signed else 0
    inputs: list[tuple[str, list[Number]]] = [
        (f"{column.name}={kind}", [1 if classes[text] == kind else off for text in column.texts])
        for kind in kinds
    ]
    return inputs, f"one {off}/1 input for each of {', '.join(kinds)}"


def _labels(
    column: _Column, positive: str | None, separator: str, warnings: list[str]
) -> tuple[str, str]:
    classes = _classes(column)
    kinds = sorted(set(classes.values()), key=lambda text: (column.values[text] or 0, word(text)))
    listed = f"{name_text(column.name)} has " + ", ".join(f'"{kind[:40]}"' for kind in kinds[:10])
    if positive is not None:
        value = TRUTH.get(word(positive), cells.number(positive, separator))
        matches = [text for text in classes if word(text) == word(positive)]
        matches += [text for text in classes if value is not None and column.values[text] == value]
        if not matches:
            raise InputError(f'no row has the label "{positive}"; {listed}')
        fires = classes[matches[0]]
    elif len(kinds) > 2:
        raise InputError(
            f"the label has {len(kinds)} classes; choose one with `positive`: {listed}"
        )
    else:
        value = column.values[kinds[-1]]
        fires = "" if len(kinds) == 1 and value is not None and value <= 0 else kinds[-1]
    if len(kinds) == 1:
        warnings.append(f"the table has only one class: {listed}")
    return "".join("01"[classes[text] == fires] for text in column.texts), fires or "none"
