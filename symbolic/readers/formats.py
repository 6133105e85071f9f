"""From a file to a sheet: gzip, Excel and ARFF through their libraries, and text otherwise."""

import gzip
import io
import os
import re
import warnings
import zipfile
import zlib
from dataclasses import replace
from typing import Any

from ..errors import InputError
from .cells import Row
from .sheets import Sheet, arranged, check_cells, split_text, trimmed

MAX_BYTES = 8 * 2**20
MAX_WORKBOOK_BYTES = 8 * MAX_BYTES  # of XML, which spends far more on a cell than text does

_ARFF = re.compile(r"\s*(?:%.*\n\s*)*@relation\b", re.IGNORECASE)
_ARFF_NUMBER = re.compile(r"^(\s*@attribute\s.*\s)(?:numeric|real|integer)\s*$", re.I)
_PLA = re.compile(r"^\.i[ \t]+[0-9]+[ \t]*$", re.MULTILINE)
_LIBSVM = re.compile(r"\s*[-+.,0-9]+(?:[ \t]+(?:qid|[0-9]+):[-+.0-9eE]+)+\s*(?:#.*)?")


def read_sheet(path: str | os.PathLike[str], header: bool | None) -> Sheet:
    """`header` says whether the table has a row of names. `None` guesses."""
    data = _unpacked(path)
    if data.startswith(b"PK\3\4"):
        return _workbook(data, header)
    text = _decoded(data)
    if _ARFF.match(text):
        return _arff(text)
    _refuse_sparse_formats(text)
    return arranged(*split_text(text), header)


def _unpacked(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(os.fspath(path), "rb") as file:
            packed = file.peek(2).startswith(b"\x1f\x8b")
            data = (gzip.GzipFile(fileobj=file) if packed else file).read(MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"cannot unpack {path}: {error}") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"the table is past the limit of {MAX_BYTES // 2**20} MiB")
    return data


def _decoded(data: bytes) -> str:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise InputError(
            "the file is not text, or is UTF-16 with no byte order mark; save it as CSV in UTF-8, "
            "or as .xlsx"
        )
    return re.sub(r"\r\n?", "\n", text.lstrip("\ufeff").rstrip("\x1a"))


def _refuse_sparse_formats(text: str) -> None:
    """Split at spaces, these would pass for tables of words."""
    lines = [line for line in text[:100_000].splitlines()[:50] if len(line.split()) > 1]
    if _PLA.search(text):
        raise InputError("this is a PLA file, which is not read; write out its truth table as CSV")
    if 2 * sum(bool(_LIBSVM.fullmatch(line)) for line in lines) > len(lines):
        raise InputError(
            "this is a LIBSVM file, which is not read; load it with scikit-learn's "
            "load_svmlight_file, and save it as CSV"
        )


def _workbook(data: bytes, header: bool | None) -> Sheet:
    import openpyxl

    try:
        if (
            sum(i.file_size for i in zipfile.ZipFile(io.BytesIO(data)).filelist)
            > MAX_WORKBOOK_BYTES
        ):
            raise InputError(
                f"the workbook unpacks past the limit of {MAX_WORKBOOK_BYTES >> 20} MiB"
            )
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            shown = [page for page in book.worksheets if page.sheet_state == "visible"]
            filled = [(page.title, rows) for page in shown if (rows := _worksheet_rows(page))]
    except InputError:
        raise
    except Exception:  # a damaged workbook can fail in any of the layers under openpyxl
        raise InputError("the file is not text, nor an .xlsx workbook; save it as either") from None
    sheet = arranged(filled[0][1] if filled else [], "xlsx", header)
    notes = [f'only the first sheet, "{filled[0][0]}", is read'] if len(filled) > 1 else []
    return replace(sheet, warnings=[*sheet.warnings, *notes])


def _worksheet_rows(page: Any) -> list[Row]:
    page.reset_dimensions()  # some programs write wrong ones, which would cut rows off
    rows, count = [], 0
    for line, values in enumerate(page.iter_rows(values_only=True), 1):
        check_cells(count := count + len(values))
        if cells := trimmed("" if value is None else str(value) for value in values):
            rows.append(Row(line, cells))
    return rows


def _arff(text: str) -> Sheet:
    import arff

    # As strings, numbers stay as they were written. The library would round them to floats.
    lines = [_ARFF_NUMBER.sub(r"\1string", line).strip() for line in text.split("\n")]
    lines = [re.sub(r"^(@\w+)\s+", r"\1 ", line) for line in lines]
    start = next((n for n, line in enumerate(lines, 1) if line.lower().startswith("@data")), 0)
    numbers = [n for n, line in enumerate(lines, 1) if n > start and line[:1] not in ("", "%")]
    check_cells(len(numbers) * sum(line.lower().startswith("@attribute") for line in lines[:start]))
    try:
        table = arff.load(lines)
    except (arff.ArffException, ValueError) as error:
        # The library's message is a format string with the user's text in it.
        cause = (getattr(error, "message", "") or str(error)).replace(
            "%d", str(getattr(error, "line", ""))
        )
        raise InputError(f"the ARFF file cannot be read: {cause[:200]}") from None
    if not table["data"]:
        raise InputError("the table has names but no rows")
    rows = [
        Row(line, ["?" if value is None else str(value) for value in values])
        for line, values in zip(numbers, table["data"], strict=True)
    ]
    return Sheet([name for name, _ in table["attributes"]], rows, "arff", header_line=start)
