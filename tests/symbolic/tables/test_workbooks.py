"""Workbooks with formulas, styles and dates, and ones that are built to waste time."""

import io
import zipfile
from datetime import datetime

import openpyxl
import pytest
from openpyxl.styles import PatternFill

from shatterproof.symbolic import InputError, read_table
from shatterproof.symbolic.tables.workbooks import read_workbook

SHEET, STYLES = "xl/worksheets/sheet1.xml", "xl/styles.xml"
ROWS = [["a", "b", "y"], [0, 0, 0], [0, 1, 1], [1, 0, 1]]


def workbook(rows=ROWS, coloured=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cell in coloured:
        book.active[cell].fill = PatternFill("solid", fgColor="FFFF00")
    book.save(file)
    return file.getvalue()


def inserted(data, part, before, text):
    """The workbook with more XML in one of its parts, which may be a new one."""
    old, file = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    parts = {name: old.read(name).decode() for name in old.namelist()}
    assert before in parts.setdefault(part, "")
    parts[part] = parts[part].replace(before, text + before, 1)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in parts.items():
            new.writestr(name, content)
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def run(data, **choices):
        (tmp_path / "t.xlsx").write_bytes(data)
        return read_table(tmp_path / "t.xlsx", **choices)

    return run


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ([*ROWS, ["=A4", "=B3", "=C2"]], 5),
        ([*ROWS, ["=A4"]], 5),
        ([["=A4", "=B3", "=C2"], *ROWS[1:]], 1),
        ([["a", "=B3", "y"], *ROWS[1:]], 1),
    ],
)
def test_a_formula_with_no_saved_value_is_an_error(read, rows, line):
    with pytest.raises(InputError, match=f"line {line}.*no saved value"):
        read(workbook(rows))


def test_a_column_of_such_formulas_may_be_ignored(read):
    assert read(workbook([ROWS[0], [0, "=A2", 0], [1, "=A3", 1]]), ignore="b").labels == "01"


def test_saved_values_count_and_stale_ones_get_a_warning(read):
    row = "<row>" + "<c><f>A4</f><v>1</v></c>" * 3 + "</row>"
    table = read(inserted(workbook(), SHEET, "</sheetData>", row))
    assert table.labels == "0111"
    assert "out of date (line 5)" in table.warnings[0]


def test_colour_in_a_far_column_is_no_cell(read):
    rows = [["a", "y"], *[[0, 0], [1, 1]] * 35]
    table = read(workbook(rows, coloured=[f"XFD{line}" for line in range(2, 72)]))
    assert (table.labels, table.warnings) == ("01" * 35, [])


def test_an_empty_row_gets_a_warning(read):
    assert "at line 5" in read(workbook([*ROWS, [], [1, 1, 0]])).warnings[0]


def test_dates_and_shared_texts():
    data = workbook([["when", "n"], [datetime(2020, 1, 2), 43832]])
    link = '<Relationship Id="s" Type="http://example.org/sharedStrings" Target="strings.xml"/>'
    data = inserted(data, "xl/_rels/workbook.xml.rels", "</Relationships>", link)
    rich = "<sst><si><r><t>re</t></r><r><t>d</t></r><rPh><t>sound</t></rPh></si></sst>"
    data = inserted(data, "xl/strings.xml", "", rich)
    row = '<row><c t="s"><v>0</v></c><c><v>0.10000000000000001</v></c></row>'
    sheet = read_workbook(inserted(data, SHEET, "</sheetData>", row), header=True)
    assert [row.cells for row in sheet.rows] == [["2020-01-02 00:00:00", "43832"], ["red", "0.1"]]


@pytest.mark.parametrize(
    ("part", "before", "text", "complaint"),
    [
        (STYLES, "</cellXfs>", lambda: "<xf/>" * 12_000_000, "500,000 XML elements"),
        (SHEET, "</sheetData>", lambda: f"<row>{'<c/>' * 15_000_000}</row>", "16,384 columns"),
        (SHEET, "</sheetData>", lambda: '<row r="2000000000"><c><v>1</v></c></row>', "576 rows"),
        (SHEET, "</sheetData>", lambda: '<row r="2"><c><v>1</v></c></row>', "row 2 comes after"),
        (SHEET, "</sheetData>", lambda: "<a>" * 1000 + "</a>" * 1000, "nor an .xlsx"),
        (SHEET, "</sheetData>", lambda: f"<a>{'x' * 2**21}</a>", "nor an .xlsx"),
        (SHEET, "<worksheet", lambda: '<!DOCTYPE a [<!ENTITY e "e">]>', "nor an .xlsx"),
    ],
)
def test_a_hostile_workbook_is_refused(read, part, before, text, complaint):
    with pytest.raises(InputError, match=complaint):
        read(inserted(workbook(), part, before, text()))
