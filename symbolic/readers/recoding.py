"""Coding new rows as the rows of an earlier table were coded."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from ..errors import InputError
from ..exact import Number, number_text
from ..notation import name_text
from .cells import word
from .codings import Column, check_shape, distinct_names, read_column
from .formats import read_sheet
from .sheets import Sheet


@dataclass(frozen=True)
class Source:
    """Where an input comes from. With a `level`, it says whether the cell is that of `levels`."""

    column: str
    signed: bool = False
    level: str | None = None
    levels: tuple[str, ...] = ()


@dataclass(frozen=True)
class Coding:
    sources: Mapping[str, Source]  # for each input
    words: Mapping[str, Number]
    label: str = ""
    classes: tuple[str, str] = ("0", "1")  # as the table spells them; the second fires
    unnamed: tuple[str, ...] = ()  # every column, if the table had no header


def _level(column: Column, text: str) -> str:
    value = column.values[text]
    return word(text) if value is None else number_text(value)


def sources_of(column: Column, kinds: Sequence[str], signed: bool) -> list[Source]:
    """One for each of the kinds that one-hot coding spread out or, with none, for the column."""
    if not kinds:
        return [Source(column.name, signed and set(column.values.values()) <= {0, 1})]
    levels = tuple(_level(column, kind) for kind in kinds)
    return [Source(column.name, signed, level, levels) for level in levels]


def recoded(
    path: str | os.PathLike[str], coding: Coding, inputs: Collection[str]
) -> tuple[list[dict[str, Number]], list[int], list[str]]:
    """These inputs' values in each row, the rows' lines, and warnings."""
    sheet = read_sheet(path, not coding.unnamed)
    check_shape(len(sheet.rows), max(len(sheet.names), len(inputs)))
    names, lines = _names(sheet, coding), [row.line for row in sheet.rows]
    rows: list[dict[str, Number]] = [{} for _ in lines]
    places = {source.column: _place(source.column, names) for source in coding.sources.values()}
    columns: dict[str, Column] = {}
    for name, source in coding.sources.items():
        if source.column not in columns:
            column = read_column(sheet, places[source.column], source.column, dict(coding.words))
            columns[source.column] = column
            for text in column.values:
                if fault := _fault(column, text, source):
                    where = (
                        f"line {lines[column.texts.index(text)]}, column {name_text(column.name)}"
                    )
                    raise InputError(f'{where}: "{text[:40]}" {fault}')
        if name in inputs:
            column = columns[source.column]
            values = {text: _value(column, text, source) for text in column.values}
            for row, text in zip(rows, column.texts, strict=True):
                row[name] = values[text]
    return rows, lines, list(sheet.warnings)


def _names(sheet: Sheet, coding: Coding) -> list[str]:
    if not coding.unnamed:
        return distinct_names(sheet.names)
    names = [
        x for x in coding.unnamed if x != coding.label or len(sheet.names) >= len(coding.unnamed)
    ]
    if len(names) != len(sheet.names):
        raise InputError(
            f"the model's table had no header and {len(coding.unnamed)} columns with its label, "
            f"but this one has {len(sheet.names)}"
        )
    return names


def _place(wanted: str, names: list[str]) -> int:
    for same in (str, word):
        alike = [i for i, name in enumerate(names) if same(name) == same(wanted)]
        if len(alike) == 1:
            return alike[0]
    known = ", ".join(map(name_text, names[:30]))
    raise InputError(f'the model needs the column "{wanted}"; the columns are {known}')


def _fault(column: Column, text: str, source: Source) -> str | None:
    if source.level is not None:
        known = ", ".join(source.levels[:10])
        return (
            None if _level(column, text) in source.levels else f"was not in training: {known} were"
        )
    if column.values[text] is None:
        return "is no number, and no word that the model knows"
    return "is neither 0 nor 1" if source.signed and column.values[text] not in (0, 1) else None


def _value(column: Column, text: str, source: Source) -> Number:
    own = column.values[text] if source.level is None else int(_level(column, text) == source.level)
    return 2 * (own or 0) - 1 if source.signed else own or 0
