import io
import json
import zipfile

import pandas as pd
import pytest
from corpus_samples import DOCUMENT, LINES, SENTENCES, run
from file_samples import WRITERS, as_pdf, zipped

from dmhr.errors import InputError


@pytest.mark.parametrize("ending", WRITERS)
def test_each_format_gives_the_text_alone(tmp_path, ending):
    result = run(tmp_path, WRITERS[ending](LINES), f"a.{ending}")
    assert result.sentences == SENTENCES and len(result.ids("newdoc")) == 1
    assert set(result.dropped) <= {"not_body_text"}


def test_an_archive_holds_them_all_and_lists_what_is_not_text(tmp_path):
    files = {f"a.{ending}": write(LINES) for ending, write in WRITERS.items()}
    others = {"README.md": DOCUMENT, "a.dat": DOCUMENT, "scan.pdf": as_pdf([])}
    others |= {"people.xml": "<listPerson/>", "words.csv": "riječ,sinonim\nkuća,dom\n"}
    result = run(tmp_path, zipped(files | others), "a.zip")
    assert result.sentences == SENTENCES * len(files)
    assert all(name in result.drops.listing() for name in others)
    assert "scan.pdf) has no text" in result.drops.listing()


@pytest.mark.parametrize("ending", ["docx", "odt", "pdf", "epub", "xlsx", "json", "parquet"])
def test_a_cut_file_is_named(tmp_path, ending):
    with pytest.raises(InputError, match=f"a.{ending} cannot be read as"):
        run(tmp_path, WRITERS[ending](LINES)[:100], f"a.{ending}")


@pytest.mark.parametrize("ending", ["docx", "odt", "epub", "xlsx"])
def test_a_zip_bomb_is_refused_before_it_is_unpacked(tmp_path, ending):
    with zipfile.ZipFile(buffer := io.BytesIO(WRITERS[ending](LINES)), "a") as archive:
        archive.writestr("more.xml", "a")
        archive.getinfo("more.xml").file_size = 2**30
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        run(tmp_path, buffer.getvalue(), f"a.{ending}")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", "[" * 100_000, "cannot be read as JSON"),
        ("a.json", '{"a":' * 60 + "1" + "}" * 60, "nested more than 50"),
        ("a.html", "<div>" * 3000 + "tekst", "nested more than 256"),
        ("a.md", "> " * 3000 + "tekst", "nested more than 40"),
        ("a.xml", "<TEI>" + "<div>" * 3000, "nested more than 250"),
        ("a.md", "a" * 21 * 2**20, "limit of 20 MB"),
        ("a.csv", 'id,text\n1,"' + "riječ\n" * 10**6, "field limit"),
        ("a.dat", "tekst", "Set the source's `format`"),
    ],
    ids=lambda value: value[:9],
)
def test_limits(tmp_path, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        run(tmp_path, content, name)


def test_headings_divide_a_long_work(tmp_path):
    chapter = "# Glava\n\n" + DOCUMENT * 30 + "\n"
    assert len(run(tmp_path, chapter * 3, "a.md").ids("newdoc")) == 3


def test_a_nested_field_is_the_text_and_others_are_kept(tmp_path):
    speeches = [{"tko": name, "govor": f"[{name} iz kluba]\n{DOCUMENT}"} for name in ("Ana", "Ivo")]
    record = json.dumps({"o": {"dan": 5}, "sažetak": DOCUMENT, "govori": speeches})
    with pytest.raises(InputError, match="which field is the text.*govori.govor, sažetak"):
        run(tmp_path, record, "a.json")
    with pytest.raises(InputError, match="no field `datum`"):
        run(tmp_path, record, "a.json", text_field="govori.govor", fields=["datum"])
    how = {"text_field": "govori.govor", "fields": ["tko", "o.dan"], "remove": r"^\[.*\]"}
    assert run(tmp_path, record, "a.json", **how).sentences == SENTENCES * 2
    kept = pd.read_parquet(tmp_path / "documents").fields.map(dict).tolist()
    assert kept == [{"tko": "Ana", "o.dan": "5"}, {"tko": "Ivo", "o.dan": "5"}]


def test_numbered_sentences_are_each_a_document(tmp_path):
    text = "".join(f"{n}\t{line}\n" for n, line in enumerate(SENTENCES * 2, 1))
    result = run(tmp_path, text)
    assert result.sentences == SENTENCES * 2 and len(result.ids("newdoc")) == 10
    assert run(tmp_path, text, unique_sentences=True).dropped["repeated_sentence"] == 5


def test_stanzas_are_paragraphs_of_one_poem(tmp_path):
    stanza = "Nad rijekom se magla diže,\nčamac tiho vodom plovi\ni sve nam je večer bliže.\n\n"
    result = run(tmp_path, stanza * 3)
    assert len(result.sentences) == 3 and len(result.ids("newdoc")) == 1


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p>Vidim <app><lem>more</lem><rdg>goru</rdg></app> odavde.</p>", ["Vidim more odavde ."]),
        ("<sp><p>Daj mi<stage>ustaje</stage>ruku.</p></sp>", ["Daj mi ruku ."]),
        ("<p><w>Pas</w><w>glasno</w><w>laje</w><pc>.</pc></p>", ["Pas glasno laje ."]),
        (
            "<p>Pas la-\n<lb/>je na ju\u00ad<lb/>žno-<lb break='no'/>m trgu.</p>",
            ["Pas laje na južnom trgu ."],
        ),
        ("<p>To su srpsko-<lb/>hrvatski odnosi.</p>", ["To su srpsko-hrvatski odnosi ."]),
        ("<u><seg>Novi</seg> stol je <seg>tu</seg>.</u>", ["Novi stol je tu ."]),
        (
            "<u><seg>Jedan dva tri</seg> <seg>Pet šest sedam</seg></u>",
            ["Jedan dva tri", "Pet šest sedam"],
        ),
        ("<sp><l>Kad padne noć,</l><l>ja spavam.</l></sp>", ["Kad padne noć , ja spavam ."]),
        (
            "<s>Pas glasno laje.</s><closer>Tvoj stari otac</closer>",
            ["Pas glasno laje .", "Tvoj stari otac"],
        ),
        ("<p xml:id='a'>Pas glasno laje.</p><p xml:id='a'/>", ["Pas glasno laje ."]),
    ],
)
def test_tei_as_others_write_it(tmp_path, body, expected):
    tei = f"<TEI><text><body><div><p>{DOCUMENT}</p>{body}</div></body></text></TEI>"
    assert run(tmp_path, tei, "a.xml").sentences == SENTENCES + expected


def test_an_include_is_counted_and_not_followed(tmp_path):
    (tmp_path / "other.xml").write_text(f"<TEI><p>{DOCUMENT}</p></TEI>", "utf-8")
    tei = '<TEI xmlns:x="http://www.w3.org/2001/XInclude"><x:include href="other.xml"/></TEI>'
    result = run(tmp_path, tei, "a.xml")
    assert not result.sentences and set(result.dropped) == {"not_body_text", "empty_file"}


def test_tei_that_is_cut_short_is_read_only_on_request(tmp_path):
    with pytest.raises(InputError, match="`cut_short`"):
        run(tmp_path, f"<TEI><p>{DOCUMENT}</p>", "a.xml")
    assert run(tmp_path, None, "a.xml", cut_short=True).sentences == SENTENCES


@pytest.mark.parametrize(
    ("row", "tag"),
    [
        ("{0}\t{1}-n\tNcfsn", "Ncfsn"),
        ("{0}\tNcfsn\t{1}-n", "Ncfsn"),
        ("{0}\t{1}\tNOUN", "Nc"),
        ("{0}\t{1}-n\tNcfsn\tNOUN\tCase=Nom\t7", "Ncfsn"),
    ],
)
def test_the_columns_of_vertical_text_are_recognised(tmp_path, row, tag):
    rows = ("\n".join(row.format(f, f.lower()) for f in line.split()) for line in SENTENCES)
    body = "".join(f"<sentence>\n{row}\n</sentence>\n" for row in rows)
    result = run(tmp_path, f"<speech>\n{body}</speech>\n", "a.vrt")
    assert result.sentences == SENTENCES and result.rows[0][0][1:5] == ["Naša", "naša", "_", tag]
    foreign = run(tmp_path, f'<text lang="sr">\n{body}</text>\n', "a.vrt")
    assert not foreign.sentences and foreign.dropped["other_language"] == 5
