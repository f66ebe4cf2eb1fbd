"""Tables of decisions as people save them, and writes that fail."""

import multiprocessing

import openpyxl
import pytest
from decision_tools import HOUSE, Desk, disk_full_after
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font

from dmhr.errors import InputError

BOTH = ["n: dom kuća stan", "n: talas val"]
NEW_TITLES = ["synset_members", "by", "when", "decision_id", "replaces", "becomes"]

# Each has a pair and a member, whose rows the test looks for after it has added a third.
SAVED = {
    "blank column": ("\t", "\tdecision\twords\tsynset\n\taccept\tval, talas\t\n\tda\tstan\t@\n"),
    "title": (";", "Moj rad, 2. dio\nodluka;riječi;sinskup\r\nDa;val, talas;\r\nyes;stan;@\r\n"),
    "commas in a title": (
        "\t",
        "decision\twords\tsynset\ta, b, c, d, e, f, g, h\naccept\tval, talas\t\tx\nda\tstan\t@",
    ),
    "note first": (
        "\t",
        "note\tdecision\twords\tsynset\n# vidi\taccept\tval, talas\t\n\taccept\tstan\t@\n",
    ),
    "open quote": (
        "\t",
        'decision\twords\tsynset\tnote\naccept\tval, talas\t\t"vidi\naccept\tstan\t@\t3"\n',
    ),
    "open quote in csv": (
        ";",
        'decision;words;synset;note\naccept;val, talas;;"vidi\naccept;stan;@;3"\n',
    ),
    "from excel": (
        ",",
        '\ufeffsep=,\r\nWords,Note,Decision,Synset\r\n"val, talas","a\nda, naravno",Accept,\r\n'
        ',,,\r\n"x, y",later,,\r\nstan,,accept,@',
    ),
    "comments": (
        "\t",
        "# moje\ndecision\twords\tsynset\n# accept\tx, y\naccept\tval, talas\naccept\tstan\t@\n",
    ),
}


@pytest.mark.parametrize("kind", SAVED)
def test_a_row_is_added_in_the_tables_layout(tmp_path, kind):
    delimiter, text = SAVED[kind]
    text = text.replace("@", HOUSE)
    table = tmp_path / "d.csv"
    table.write_bytes(text.encode())
    assert Desk(table).added() == BOTH
    Desk(table).accept("=a_N b_N")
    assert Desk(table).added() == ["n: =a b", *BOTH]

    def bare_lines(content):
        return content.replace('"', "").splitlines()

    before, after = bare_lines(text), bare_lines(table.read_bytes().decode())
    assert len(after) == len(before) + 1
    assert all(new.startswith(old) for old, new in zip(before, after, strict=False))
    titles = next(line for line in after if "decision_id" in line).split(delimiter)
    assert titles[-len(NEW_TITLES) :] == NEW_TITLES
    cells = after[-1].replace("_N, ", "_N ").split(delimiter)
    row = dict(zip(map(str.lower, titles), cells, strict=True))
    assert (row.get("words") or row["riječi"], row["by"]) == ("'=a_N b_N", "ana")


def workbook(path, words="val, talas"):
    book = openpyxl.Workbook()
    for row in [["Odluke"], [], [None, "words", "decision", "synset", "broj"]]:
        book.active.append(row)
    book.active.append([None, words, "accept", None, "=1+1"])
    book.active["B3"].font = Font(bold=True)
    book.create_sheet("Bilješke")["A1"] = "moje"
    book.save(path)
    return book


def test_a_workbook_keeps_its_styles_formulas_and_sheets(tmp_path):
    workbook(table := tmp_path / "d.xlsx")
    Desk(table).accept("stan_N", HOUSE)
    assert Desk(table).added() == BOTH
    book = openpyxl.load_workbook(table)
    sheet = book.worksheets[0]
    assert [cell.value for cell in sheet[5][:6]] == [
        None,
        "stan_N",
        "accept",
        HOUSE,
        None,
        "dom, kuća",
    ]
    assert sheet["B3"].font.bold and sheet["E4"].value == "=1+1"
    assert book["Bilješke"]["A1"].value == "moje"


def test_a_workbook_that_would_lose_its_chart_is_left_alone(tmp_path):
    book = workbook(table := tmp_path / "d.xlsx")
    chart = BarChart()
    chart.add_data(Reference(book.active, 5, 4, 5, 4))
    book.active.add_chart(chart)
    book.save(table)
    before = table.read_bytes()
    with pytest.raises(InputError, match="d.xlsx has charts"):
        Desk(table).accept("stan_N", HOUSE)
    assert table.read_bytes() == before and Desk(table).added() == ["n: talas val"]


@pytest.mark.parametrize("name", ["d.tsv", "d.csv", "d.xlsx"])
def test_a_new_table_reads_back(tmp_path, name):
    Desk(tmp_path / name).accept("stan_N", HOUSE)
    Desk(tmp_path / name).accept("val_N talas_N")
    assert Desk(tmp_path / name).added() == BOTH


def test_rows_pasted_under_a_header_without_ids_keep_theirs(tmp_path):
    theirs, table = tmp_path / "ivo.tsv", tmp_path / "d.tsv"
    Desk(theirs, by="ivo").reject("val_N talas_N")
    row = theirs.read_text().splitlines()[1]
    table.write_text(f"decision\twords\tsynset\naccept\tval, talas\n{row}\n")
    assert Desk(table).states() == ["accept disputed", "reject disputed"]
    table.write_text(f"decision\twords\tsynset\tnote\naccept\tval, talas\n{row}\n")
    with pytest.raises(InputError, match="line 3: this row is from a table with other columns"):
        Desk(table).states()


def test_rows_that_are_sorted_below_another_header_are_not_misread(tmp_path):
    plain, noted = tmp_path / "plain.tsv", tmp_path / "noted.tsv"
    noted.write_text("decision\twords\tsynset\tnote\n")
    for table in (plain, noted):
        Desk(table).accept("val_N talas_N")
        Desk(table).reject("val_N talas_N")
    lines = {table: table.read_text().splitlines(True) for table in (plain, noted)}
    for table, other in [(plain, noted), (noted, plain)]:
        table.write_text(lines[table][0] + lines[other][2])
        with pytest.raises(InputError, match="line 2: .*header"):
            Desk(table).states()


def test_joined_tables_may_differ_in_their_columns(tmp_path):
    table = tmp_path / "d.tsv"
    Desk(table).accept("stan_N", HOUSE)
    table.write_text(table.read_text() + "note\twords\tsynset\tdecision\nx\tval, talas\t\taccept\n")
    Desk(table).reject("a_N b_N")
    assert Desk(table).added() == BOTH and "reject holds" in Desk(table).states()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("decision\twords\tsynset\nmaybe\ta, b\t\n", "line 2: expected accept or reject"),
        ("decision\twords\tsynset\naccept\ta\t\n", "line 2: expected either two words"),
        ("decision\twords\tsynset\nundo\ta, b\t\n", "line 2: expected the id"),
        ("decision\twords\tsynset\naccept;a, b;\n", "line 2: this row's columns or delimiter"),
        ("note\tdecision\twords\tsynset\naccept\ta, b\n", "line 2: this row's columns"),
        ("a\tb\n", "expected a header"),
        ("decision\twords\tsynset\naccept\tkuæa, moæ\n", "garbled letters"),
    ],
)
def test_a_faulty_table_is_named_and_left_alone(tmp_path, text, message):
    (table := tmp_path / "d.tsv").write_text(text)
    with pytest.raises(InputError, match=f"d.tsv.*{message}"):
        Desk(table).accept("val_N talas_N")
    assert table.read_text() == text


def test_the_advice_on_another_encoding_can_be_followed(tmp_path):
    text = "decision\twords\tsynset\naccept\tžal_N, plaža_N\t\n"
    (table := tmp_path / "d.tsv").write_text(text, "windows-1250")
    with pytest.raises(InputError, match="d.tsv is not UTF-8.*save it as CSV UTF-8") as refusal:
        Desk(table).added()
    assert "`encoding`" not in str(refusal.value)
    table.write_text(text, "utf-8-sig")
    assert Desk(table).added() == ["n: plaža žal"]


@pytest.mark.parametrize("name", ["d.tsv", "d.xlsx"])
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_full_disk_leaves_the_table_as_it_was(tmp_path, name):
    table = tmp_path / name
    with disk_full_after(20), pytest.raises(InputError, match="nothing was saved"):
        Desk(table).accept("val_N talas_N")
    assert list(tmp_path.iterdir()) == []
    Desk(table).accept("val_N talas_N")
    before = table.read_bytes()
    with disk_full_after(len(before) + 14), pytest.raises(InputError, match="nothing was saved"):
        Desk(table).accept("upravljati_V rukovoditi_V")
    assert table.read_bytes() == before and list(tmp_path.iterdir()) == [table]


def accept_ten(table, name):
    for number in range(10):
        Desk(table, by=name).accept(f"{name}{number}_N x{name}{number}_N")


def test_processes_that_write_at_once_lose_nothing(tmp_path):
    table, context = tmp_path / "d.tsv", multiprocessing.get_context("fork")
    writers = [context.Process(target=accept_ten, args=(table, name)) for name in "abc"]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    assert len(Desk(table).added()) == 30


def test_a_link_and_the_permissions_stay(tmp_path):
    shared, link = tmp_path / "shared.tsv", tmp_path / "d.tsv"
    shared.touch()
    shared.chmod(0o660)
    link.symlink_to(shared)
    Desk(link).accept("val_N talas_N")
    assert link.is_symlink() and shared.stat().st_mode & 0o777 == 0o660
    assert Desk(shared).added() == ["n: talas val"]
