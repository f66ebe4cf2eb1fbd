import csv
import io
import random

import pytest

from dmhr.core.spreadsheet import number, read_sheet
from dmhr.errors import InputError

HEADERS = {"word": "rijec", "note": "opis"}


def read(tmp_path, content, encoding="utf-8", name="t.csv"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_sheet(tmp_path / name, encoding, HEADERS)


def cells(sheet):
    return [row.cells for row in sheet.rows]


@pytest.mark.parametrize("seed", range(40))
def test_any_saved_table_reads_back_as_text(tmp_path, seed):
    rng = random.Random(seed)
    values = ["kuća", "nan", "NA", "1e5", '"', "=1+1", "<b>", "a; b", "a, b", "7,50", "a\nb", "007"]
    rows = [rng.choices(values, k=2) for _ in range(rng.randint(1, 20))]
    margin, buffer = [""] * rng.randint(0, 1), io.StringIO()
    writer = csv.writer(
        buffer,
        delimiter=rng.choice(",;\t"),
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        lineterminator=rng.choice(["\n", "\r\n"]),
    )
    titles = [["Moj popis, 2. dio"], []] * rng.randint(0, 1)
    for row in [*titles, ["RIJEČ ", "Opis (hr)"], *rows[:3], ["", ""], *rows[3:]]:
        writer.writerow([*margin, *row, ""])
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "windows-1250"])
    sheet = read(tmp_path, buffer.getvalue().encode(encoding), encoding.removesuffix("-sig"))
    assert (sheet.fields, cells(sheet)) == (["word", "note"], rows)
    assert sheet.skipped["title"] == len(titles) // 2


@pytest.mark.parametrize(
    "text",
    [
        "a;b;6,5\nc;d;7",
        'a,b,"6,5"\nc,d,7',
        "a\tb\t6,5\rc\td\t7\r",
        "a  b 6,5\nc d 7",
        "sep=;\na;b;6,5\nc;d;7",
        "# bilješka\na | b | 6,5\nc | d | 7",
    ],
)
def test_delimiters_without_a_header(tmp_path, text):
    assert cells(read(tmp_path, text)) == [["a", "b", "6,5"], ["c", "d", "7"]]


def test_a_stray_quote_does_not_swallow_rows(tmp_path):
    assert cells(read(tmp_path, "\"\tb\nc\td\n'=1\tf\n")) == [['"', "b"], ["c", "d"], ["=1", "f"]]


def test_data_that_looks_like_a_header_stays_data(tmp_path):
    sheet = read(tmp_path, "a;b\nc;d\ne;f\nriječ;opis\n")
    assert sheet.fields is None and len(sheet.rows) == 4


@pytest.mark.parametrize("encoding", ["windows-1250", "utf-16", "utf-16-le"])
def test_a_wrong_encoding_names_the_file_and_the_setting(tmp_path, encoding):
    with pytest.raises(InputError, match="t.csv.*`encoding`"):
        read(tmp_path, "kuća;dom".encode(encoding))


def test_another_kind_of_workbook_is_refused_with_advice(tmp_path):
    with pytest.raises(InputError, match="t.ods.*CSV"):
        read(tmp_path, b"PK\x03\x04", name="t.ods")


def test_numbers():
    written = ["6,77", "6.77", "\u22121", "1,5E-1", "nan", "inf", "1.234,5", ""]
    assert list(map(number, written)) == [6.77, 6.77, -1, 0.15, None, None, None, None]
