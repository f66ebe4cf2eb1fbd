"""Tables as files for a spreadsheet."""

import csv
import io

import openpyxl
import pytest
from openpyxl.utils.escape import unescape

from dmhr.api.sheets import MOST_ROWS, Rows, write_sheet
from dmhr.errors import InputError

CONVERTED = ["=1+1", "1e5", "007", "1-2", "3.5", "12:30", "50%", "TRUE", "#N/A", "-x", "1 jan"]
KEPT = ["kuća", "2024", "2024-03-01", 'a;b,"c"\td', "3 kuće", "a\x01b_x0041_"]


def written(kind, rows, size=None):
    file = io.BytesIO()
    write_sheet(Rows(["text", "count", "score"], rows, size or len(rows)), file, kind)
    return file.getvalue()


def test_a_workbook_keeps_text_and_numbers_apart():
    texts = [*CONVERTED, *KEPT, " around ", "two\r\nlines"]
    data = written("xlsx", [[text, 7, 7.123456] for text in texts])
    _, *rows = openpyxl.load_workbook(io.BytesIO(data)).active.iter_rows()
    assert [unescape(text.value) for text, _, _ in rows] == texts
    assert {(text.data_type, count.value, score.value) for text, count, score in rows} == {
        ("s", 7, 7.1235)
    }


@pytest.mark.parametrize(
    ("kind", "delimiter", "score"), [("csv", ";", "-7,1"), ("tsv", "\t", "-7.1")]
)
def test_a_text_file_guards_what_excel_would_convert(kind, delimiter, score):
    data = written(kind, [[text, None, -7.1] for text in CONVERTED + KEPT])
    assert data.startswith(b"\xef\xbb\xbftext") and data.count(b"\xef\xbb\xbf") == 1
    _, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter)
    assert rows == [[text, "", score] for text in [f"'{each}" for each in CONVERTED] + KEPT]


def test_what_excel_cannot_hold_is_refused():
    with pytest.raises(InputError, match="1,048,576 rows, and an Excel sheet holds 1,048,575"):
        written("xlsx", [], size=MOST_ROWS + 1)
    with pytest.raises(InputError, match="40,000 characters"):
        written("xlsx", [["a" * 40_000, 1, 1.0]])
