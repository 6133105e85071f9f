"""From a file to points and labels, with an account of every choice made on the way."""

import csv
import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import InputError
from ..exact import Number, exact
from ..formulas.polynomials import parse_number
from ..notation import name_text
from ..points import PointSet
from .cells import spelling, word
from .codings import (
    Column,
    check_shape,
    code_labels,
    code_one_hot,
    code_plain,
    identifiers,
    kinds_of,
    map_key,
    read_column,
    refuse_bit_strings,
)
from .formats import read_sheet
from .recoding import Coding, Source, sources_of
from .sheets import FORMATS, SEPARATORS, Sheet, distinct_names

Columns = str | Sequence[str]
Json = dict[str, Any]


@dataclass(frozen=True)
class Table:
    """A table as it was read. It unpacks to `points, labels`.

    >>> table = Table(PointSet(["x"], [[0], [1]]), "01", lines=[2, 3], reading={}, warnings=[])
    >>> points, labels = table
    >>> len(points), labels
    (2, '01')
    """

    points: PointSet
    labels: str
    lines: list[int]
    reading: Json  # the key `table` of a command's JSON
    warnings: list[str]
    coding: Coding | None = field(default=None, compare=False, repr=False)  # for a model

    def __iter__(self) -> Iterator[Any]:
        # No type says "first points, then labels", and a union would fail every caller's check.
        return iter((self.points, self.labels))


def read_table(
    path: str | os.PathLike[str],
    *,
    labelled: bool = True,
    label: str | int | None = None,
    positive: str | int | None = None,
    inputs: Columns = (),
    ignore: Columns = (),
    map: Mapping[str, Number] | str | Sequence[str] = (),
    one_hot: bool = False,
    signed: bool = False,
    header: bool = False,
    no_header: bool = False,
) -> Table:
    """Read a table of points, with their labels unless `labelled` is false.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "and.csv")
    ...     _ = path.write_text("a,b,fires\\n0,1,0\\n1,1,1\\n")
    ...     points, labels = read_table(path)
    >>> points.variables, points.points, labels
    (('a', 'b'), ((0, 1), (1, 1)), '01')
    """
    if header and no_header:
        raise InputError("choose one of `header` and `no_header`")
    sheet = read_sheet(path, header if header or no_header else None)
    check_shape(len(sheet.rows), len(sheet.names))
    mapping = _mapping(map)
    try:
        return _table(sheet, labelled, label, positive, inputs, ignore, mapping, one_hot, signed)
    except InputError as error:
        # An error hides the warnings, and a wrong guess at the header may be its cause.
        raise InputError(". Note that ".join([str(error), *sheet.doubts])) from None


def _table(
    sheet: Sheet,
    labelled: bool,
    label: str | int | None,
    positive: str | int | None,
    inputs: Columns,
    ignore: Columns,
    mapping: dict[str, Number],
    one_hot: bool,
    signed: bool,
) -> Table:
    names, warnings = sheet.names, list(sheet.warnings)
    advice = "; if the label is not the last column, name it with `label`"
    advice = advice if labelled and label is None else ""
    target = None if not labelled else len(names) - 1 if label is None else _find(str(label), names)
    chosen = _input_places(names, target, inputs, ignore)
    described = {}
    if sheet.row_names and not inputs and 0 in chosen and len(chosen) > 1:
        chosen.remove(0)
        described[names[0]] = "row names, left out"
        warnings.append("the first column has no name, and is left out as the rows' names")
    columns = [read_column(sheet, i, names[i], mapping) for i in chosen]
    if not columns:
        raise InputError("the table has no input columns; separate cells by commas or tabs")
    warnings += [] if inputs or len(columns) == 1 else identifiers(columns)
    warnings += [
        f"column {place + 1} has no name, but is the input {name_text(names[place])}; `ignore` "
        "leaves it out"
        for place in ([] if inputs else sorted(set(sheet.nameless) & set(chosen))[:5])
    ]
    lines = [row.line for row in sheet.rows]
    points, coded, sources = _points(columns, lines, one_hot, signed, advice, warnings)
    unnamed = () if sheet.header_line else tuple(names)
    coding = Coding(dict(zip(points.variables, sources, strict=True)), mapping, unnamed=unnamed)
    reading, labels = _layout(sheet) | {"columns": described | coded}, ""
    if target is not None:
        columns.append(read_column(sheet, target, names[target], mapping))
        fires = None if positive is None else str(positive)
        labels, fires = code_labels(columns[-1], fires, sheet.separator, advice, warnings)
        reading |= {"label": names[target], "positive": fires}
        coding = replace(coding, label=names[target], classes=_spellings(columns[-1], labels))
    seen = {map_key(text, mapping) for column in columns for text in column.values}
    warnings += [f'`map` names "{key}", which is in no cell' for key in mapping if key not in seen]
    return Table(points, labels, lines, reading, warnings, coding)


def _spellings(column: Column, labels: str) -> tuple[str, str]:
    """The class that does not fire, and the one that does. Several are "not" the other."""
    kinds = kinds_of(column)
    fires = dict(zip(column.texts, labels, strict=True))
    silent, firing = ([kind for kind in kinds if fires[kind] == bit] for bit in "01")
    name = firing[0] if firing else f"not {silent[0]}"
    return silent[0] if len(silent) == 1 else f"not {name}", name


def _layout(sheet: Sheet) -> Json:
    return {
        "separator": (SEPARATORS | FORMATS)[sheet.separator],
        "header_line": sheet.header_line,
        "skipped_lines": sheet.skipped,
        "rows": len(sheet.rows),
    }


def _input_places(
    names: list[str], label: int | None, inputs: Columns, ignore: Columns
) -> list[int]:
    chosen = _select(inputs, names) or [i for i in range(len(names)) if i != label]
    ignored = set(_select(ignore, names))
    if label is not None and label in chosen:
        raise InputError(f"{name_text(names[label])} is the label, so it cannot be an input")
    if label is not None and label in ignored:
        raise InputError(f"{name_text(names[label])} is the label; name another with `label`")
    return [i for i in chosen if i not in ignored]


def _points(
    columns: list[Column],
    lines: list[int],
    one_hot: bool,
    signed: bool,
    advice: str,
    warnings: list[str],
) -> tuple[PointSet, dict[str, str], list[Source]]:
    """The points, how each column was coded, and where each input comes from."""
    # With no words to spread out, one-hot coding can only be meant for the numbers.
    wordy = any(column.has_words for column in columns)
    inputs: list[tuple[str, list[Number]]] = []
    described, sources = {}, []
    for column in columns:
        refuse_bit_strings(column, lines)
        distinct = set(column.values.values())
        spread = one_hot and (None in distinct if wordy else len(distinct) > 2)
        coded, described[column.name] = (
            code_one_hot(column, signed, warnings)
            if spread
            else code_plain(column, signed, lines, advice, warnings)
        )
        inputs += coded
        sources += sources_of(column, kinds_of(column) if spread else (), signed)
        check_shape(len(lines), len(inputs))
    made_up = {place for place, source in enumerate(sources) if source.level is not None}
    names = distinct_names([name for name, _ in inputs], made_up)
    points = PointSet(names, zip(*(values for _, values in inputs), strict=True))
    return points, described, sources


def _items(option: str) -> list[str]:
    """A comma-separated option's items. Double quotes protect a comma."""
    return [
        item.strip()
        for item in next(csv.reader([" ".join(option.splitlines())], skipinitialspace=True))
    ]


def _mapping(options: Mapping[str, Number] | str | Sequence[str]) -> dict[str, Number]:
    """Words are kept in lower case, except those that only their case tells apart."""
    written: dict[str, Number] = {}
    for name, value in _pairs(options):
        if written.setdefault(spelling(name.strip()), value) != value:
            raise InputError(f'`map` gives "{name}" two values')
    meanings = Counter(key for key, _ in {(word(name), value) for name, value in written.items()})
    return {
        word(name) if meanings[word(name)] == 1 else name: value for name, value in written.items()
    }


def _pairs(options: Mapping[str, Number] | str | Sequence[str]) -> Iterator[tuple[str, Number]]:
    if isinstance(options, Mapping):
        yield from ((str(name), exact(value)) for name, value in options.items())
        return
    for option in [options] if isinstance(options, str) else options:
        for item in _items(option):
            name, sign, text = item.rpartition("=")
            if not sign or (value := parse_number(text)) is None:
                raise InputError(f'`map` takes word=number, not "{item}"')
            yield name, value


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


def _select(options: Columns, names: list[str]) -> list[int]:
    options = [options] if isinstance(options, str) else [str(option) for option in options]
    wanted = [
        item for option in options for item in ([option] if option in names else _items(option))
    ]
    return list(dict.fromkeys(_find(item, names) for item in wanted))
