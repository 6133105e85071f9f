"""Excel's .xlsx, streamed within limits.

openpyxl's reader builds a whole row, or all the styles, before a limit could stop it. It also
gives a formula with no saved value as an empty cell. So only its rules for dates are used.
"""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple
from xml.parsers import expat

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from ..errors import InputError
from .cells import UNSAVED, Row
from .sheets import Sheet, arranged, check_cells, lines_text, trimmed

MAX_XML_BYTES = 64 * 2**20
MAX_ELEMENTS, MAX_SETTINGS = 5_000_000, 500_000  # of XML: in all, and in a part that has no cells
MAX_DEPTH = 100
LAST_ROW, LAST_COLUMN = 2**20, 2**14  # Excel's own
_CHUNK = 2**19

_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(expat.ExpatError, LookupError, ValueError, OverflowError),
)


class _Element(NamedTuple):
    tag: str
    parent: str
    attributes: dict[str, str]
    text: list[str]


class _Archive:
    """The parts of a workbook, with a count of all that has been read from them."""

    def __init__(self, data: bytes) -> None:
        self.files = zipfile.ZipFile(io.BytesIO(data))
        self.bytes_read = self.elements_read = 0
        _check_bytes(sum(part.file_size for part in self.files.filelist))

    def charge(self, size: int) -> None:
        self.bytes_read += size
        _check_bytes(self.bytes_read)

    def elements(self, path: str, most: int = MAX_ELEMENTS) -> Iterator[_Element]:
        """A part's elements as they close, so that each comes after its children."""
        opened, closed = [_Element("", "", {}, [])], list[_Element]()

        def start(name: str, attributes: dict[str, str]) -> None:
            if len(opened) > MAX_DEPTH:
                raise ValueError("nested too deeply")
            opened.append(_Element(name.rpartition(":")[2], opened[-1].tag, attributes, []))

        def refuse(*declaration: object) -> None:
            raise ValueError("a document type, whose entities could expand without limit")

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.StartDoctypeDeclHandler = start, refuse
        parser.EndElementHandler = lambda name: closed.append(opened.pop())
        parser.CharacterDataHandler = lambda text: opened[-1].text.append(text)
        limit = min(self.elements_read + most, MAX_ELEMENTS)
        with self.files.open(path) as part:
            while chunk := part.read(_CHUNK):
                self.charge(len(chunk))
                parser.Parse(chunk, False)
                if len(chunk) == _CHUNK and not closed:
                    raise ValueError("an element far longer than any cell")
                self.elements_read += len(closed)
                if self.elements_read > limit:
                    raise InputError(
                        f"the workbook is past the limit of {most:,} XML elements in {path[:40]}; "
                        "save the table as CSV"
                    )
                yield from closed
                closed.clear()
        parser.Parse(b"", True)
        yield from closed

    def links(self, path: str) -> dict[str, tuple[str, str]]:
        """For each id in a part, the kind and the path of the part that it refers to."""
        folder, name = posixpath.split(path)
        listing = self.elements(posixpath.join(folder, "_rels", f"{name}.rels"), MAX_SETTINGS)
        return {
            link["Id"]: (
                posixpath.basename(link["Type"]),
                posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/"),
            )
            for tag, _, link, _ in listing
            if tag == "Relationship"
        }


def _check_bytes(size: int) -> None:
    if size > MAX_XML_BYTES:
        raise InputError(f"the workbook unpacks past the limit of {MAX_XML_BYTES >> 20} MiB")


@dataclass(frozen=True)
class _Book:
    archive: _Archive
    pages: list[tuple[str, str]]  # the title and the path of each visible sheet
    strings: list[str]
    date_styles: set[int]
    epoch: datetime
    stale: bool  # whether the program that wrote it asks for its formulas to be computed


def read_workbook(data: bytes, header: bool | None) -> Sheet:
    """The first visible sheet that has cells."""
    try:
        book = _book(_Archive(data))
        title, rows, computed, warnings = "", list[Row](), [], []
        for name, path in book.pages:
            if not rows:
                title = name
                for row, has_formula in _rows(book, path):
                    rows.append(row)
                    computed += [row.line] if has_formula else []
            elif any(_rows(book, path)):
                warnings.append(f'only the first sheet, "{title}", is read')
                break
    except InputError:
        raise
    except _DAMAGE:
        raise InputError("the file is not text, nor an .xlsx workbook; save it as either") from None
    if book.stale and computed:
        warnings.append(
            f"the workbook marks its formulas' saved values as out of date ({lines_text(computed)})"
            "; open it in a spreadsheet program and save it"
        )
    sheet = arranged(rows, "xlsx", header)
    return replace(sheet, warnings=[*sheet.warnings, *warnings])


def _book(archive: _Archive) -> _Book:
    main = dict(archive.links("").values())["officeDocument"]
    links, pages, epoch, stale = archive.links(main), [], WINDOWS_EPOCH, False
    for tag, _, given, _ in archive.elements(main, MAX_SETTINGS):
        if tag == "sheet" and given.get("state", "visible") == "visible":
            ids = [value for name, value in given.items() if name.endswith(":id")]
            kind, path = links[ids[0]]
            pages += [(given["name"], path)] if kind == "worksheet" else []
        elif tag == "workbookPr" and given.get("date1904") in ("1", "true"):
            epoch = MAC_EPOCH
        elif tag == "calcPr":
            stale = given.get("fullCalcOnLoad") in ("1", "true")
    present = set(archive.files.namelist())
    parts = {kind: path for kind, path in links.values() if path in present}
    strings = _strings(archive, parts["sharedStrings"]) if "sharedStrings" in parts else []
    dates = _date_styles(archive, parts["styles"]) if "styles" in parts else set()
    return _Book(archive, pages, strings, dates, epoch, stale)


def _strings(archive: _Archive, path: str) -> list[str]:
    strings, pieces = [], []
    for tag, parent, _, text in archive.elements(path):
        if tag == "t" and parent != "rPh":  # rPh is a guide to pronunciation
            pieces += text
        elif tag == "si":
            strings.append("".join(pieces))
            pieces = []
    return strings


def _date_styles(archive: _Archive, path: str) -> set[int]:
    """A date is stored as a number, and only its style tells it from one."""
    codes, styles = dict(BUILTIN_FORMATS), []
    for tag, parent, given, _ in archive.elements(path, MAX_SETTINGS):
        if (parent, tag) == ("numFmts", "numFmt"):
            codes[int(given["numFmtId"])] = given["formatCode"][:255]
        elif (parent, tag) == ("cellXfs", "xf"):
            styles.append(int(given.get("numFmtId", 0)))
    dates = {number for number in set(styles) if is_date_format(codes.get(number))}
    return {place for place, number in enumerate(styles) if number in dates}


def _rows(book: _Book, path: str) -> Iterator[tuple[Row, bool]]:
    """Each row that is not blank, and whether it has a formula."""
    line = column = count = 0
    cells, pieces = list[str](), list[str]()
    formula = row_has_formula = False
    for tag, parent, given, text in book.archive.elements(path):
        if tag == "v" or (tag == "t" and parent != "rPh"):
            pieces += text
        elif (parent, tag) == ("c", "f"):
            formula = row_has_formula = True
        elif tag == "c":
            letters = given.get("r", "").rstrip("0123456789")
            place = column_index_from_string(letters) if letters else column + 1
            column = _advanced("column", column, place, LAST_COLUMN)
            if cell := _cell(book, given, "".join(pieces), formula):
                cells += [""] * (column - 1 - len(cells)) + [cell]
            pieces, formula = [], False
        elif tag == "row":
            line = _advanced("row", line, int(given.get("r", line + 1)), LAST_ROW)
            check_cells(count := count + len(cells))
            if cells := trimmed(cells):
                yield Row(line, cells), row_has_formula
            column, cells, row_has_formula = 0, [], False


def _advanced(what: str, previous: int, place: int, last: int) -> int:
    if place > last:
        raise InputError(f"the workbook is past Excel's limit of {last:,} {what}s")
    if place <= previous:
        raise InputError(f"the workbook is damaged: {what} {place} comes after {what} {previous}")
    return place


def _cell(book: _Book, given: dict[str, str], saved: str, formula: bool) -> str:
    kind = given.get("t", "n")
    if not saved:  # a formula whose result is empty text has the kind "str"
        return UNSAVED if formula and kind != "str" else ""
    if kind == "s":
        text = book.strings[int(saved)]
        book.archive.charge(len(text) // 8)  # one long text may fill many cells
        return text
    if kind == "b":
        return str(bool(int(saved)))
    if kind != "n":
        return saved
    if int(given.get("s", 0)) in book.date_styles:
        try:
            return str(from_excel(float(saved), book.epoch))
        except (OverflowError, ValueError):
            return "#VALUE!"
    # Excel saves 0.1 as 0.10000000000000001. The shortest spelling is the one that was typed.
    return saved if saved.lstrip("-").isdigit() else str(float(saved))
