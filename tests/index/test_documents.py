"""The names, fields and dates of documents, and the parts that they make."""

import io
import json
import zipfile

import numpy as np
import pytest
from indexed_files import indexed, sentences_of, texts_by_id

from dmhr.config.loading import load_settings
from dmhr.errors import InputError
from dmhr.index.documents.conditions import REST
from dmhr.index.documents.dates import read_dates, readings_of
from dmhr.runner.parts import lasting_names


def conllu(*lines):
    """A comment stays as it is, and any other line is a sentence of one word."""
    return "".join(
        f"{line}\n" if line[0] == "#" else f"1\t{line}\t{line}\tNOUN\tNcmsn\t_\t0\troot\t_\t_\n\n"
        for line in lines
    )


@pytest.mark.parametrize("shards", [1, 2, 5])
def test_parsed_documents_have_their_ids_and_true_files(tmp_path, shards):
    files = {
        "a.conllu": conllu("# newdoc id = vijest/1", "a", "mal\tformed", "b", "c", "d\t")
        + conllu("# newdoc id = x", "e", "# newdoc id = x", "f", "# newdoc", "g"),
        "b.conllu": conllu("h", "i", "j\t", "k", "l", "m", "n"),
        "c.conllu": conllu("# newdoc id = x", "o"),
    }
    index = indexed(tmp_path, files, shards)
    assert texts_by_id(index) == {
        "s/a.conllu/vijest/1:1": "a",
        "s/a.conllu/vijest/1:3": "b",
        "s/a.conllu/vijest/1:4": "c",
        "s/a.conllu/x:1": "e",
        "s/a.conllu/x~2:1": "f",
        "s/a.conllu/4:1": "g",
        **{f"s/b.conllu:{n}": word for n, word in enumerate("hijklmn", 1) if word != "j"},
        "s/c.conllu/x:1": "o",
    }
    assert index.left_out_note == "Not searched: 3 malformed CoNLL sentences."
    assert index.groups("file").values == ["s/a.conllu", "s/b.conllu", "s/c.conllu"]


def test_a_files_name_lasts_when_a_namesake_is_added(tmp_path, monkeypatch):
    def names():
        source = {"files": ["texts", "more/*.txt"]}
        settings = load_settings({"experiment": "open", "sources": {"s": source}})
        return lasting_names(settings.sources["s"])

    monkeypatch.chdir(tmp_path)
    for folder in ("texts/2020", "texts/2019", "more"):
        (tmp_path / folder).mkdir(parents=True)
    for file in ("texts/2020/a.txt", "texts/b.txt", "more/c.txt"):
        (tmp_path / file).write_text("Dobar dan.")
    assert names() == {"a.txt": "2020/a.txt", "b.txt": "b.txt", "c.txt": "c.txt"}
    for file in ("texts/2019/a.txt", "more/b.txt"):
        (tmp_path / file).write_text("Dobar dan.")
    assert names() == {
        "2019/a.txt": "2019/a.txt",
        "2020/a.txt": "2020/a.txt",
        "texts/b.txt": "b.txt",
        "more/b.txt": "more/b.txt",
        "c.txt": "c.txt",
    }


def test_a_files_name_is_no_pattern(tmp_path):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as zipped:
        zipped.writestr("stare/Priča.txt", "Pet.")
    files = {"Vijesti [2020].txt": "Jedan.", "Vijesti 2.txt": "Dva.", "Tko?.txt": "Tri."}
    files |= {"Tkox.txt": "Četiri.", "z.zip": archive.getvalue(), "Kuc\u0301a.txt": "Šest."}
    index = indexed(tmp_path, files, file_names={"s/z.zip": "s/dio/z.zip"})

    def texts(where):
        return [line.match for line in sentences_of(index, where)]

    assert texts("file=Vijesti [2020].txt") == texts("file=s/Vijesti [2020].txt") == ["Jedan."]
    assert texts("file=Tko?.txt") == ["Tri."] and texts("file=Kuća.txt") == ["Šest."]
    assert texts("file=Vijesti*") == ["Jedan.", "Dva."]
    assert texts("file=z.zip") == texts("file=Priča.txt") == texts("file=dio/") == ["Pet."]
    assert texts_by_id(index)["s/dio/z.zip/stare/Priča.txt/1:1"] == "Pet."


def test_tei_gives_the_author_the_title_and_the_first_date(tmp_path):
    def work(statement, source, text):
        header = f"<titleStmt>{statement}</titleStmt><sourceDesc>{source}</sourceDesc>"
        header = f"<teiHeader><fileDesc>{header}</fileDesc></teiHeader>"
        return f"<TEI>{header}<text><p>{text}</p></text></TEI>"

    first = work(
        "<title>Na <hi>otoku</hi></title><author><forename>Ana</forename><surname>Horvat</surname>"
        "</author><author>Ivo Ivić</author>",
        "<bibl><title>Drugo</title><date>2011</date></bibl>"
        "<bibl type='firstEdition'><date when='1868-05'>svibnja</date></bibl>",
        "Prva.",
    )
    second = work("<title>Bez pisca</title>", "", "Druga.")
    files = {"a.xml": f"<teiCorpus xmlns='http://www.tei-c.org/ns/1.0'>{first}{second}</teiCorpus>"}
    index = indexed(tmp_path, files)
    shown = [
        [line.fields[name] for name in ("author", "title", "date")] for line in sentences_of(index)
    ]
    assert shown == [["Ana Horvat; Ivo Ivić", "Na otoku", "1868-05"], ["", "Bez pisca", ""]]
    assert [line.match for line in sentences_of(index, ["author=Ivo Ivić", "date<1900"])] == [
        "Prva."
    ]


@pytest.mark.parametrize(
    ("meaning", "texts"),
    [
        (
            "2024-03-15",
            ["15. 3. 2024.", "15.03.2024", "15.3.2024. u 9:05", "15/03/2024", "3/15/2024"],
        ),
        ("2024-03-15", ["15. ožujka 2024.", "petak, 15. ožujka 2024. godine", "15. III. 2024."]),
        ("2024-03-15", ["15 OZUJKA 2024", "15. ožu 2024. u 14 sati", "15.03.2024. | 14:30"]),
        ("2024-03-15", ["2024-03-15", "2024-03-15T23:30:00-05:00", "2024-03-15 00:10:00.5Z"]),
        ("2024-03-15", ["2024/3/15", "20240315", "Fri, 15 Mar 2024 10:00:00 +0100", "15-Mar-2024"]),
        ("2024-03-15", ["March 15th, 2024", "45366", "45366.75", "1710504000", "1710504000000"]),
        ("2024-03-04", ["4. 3. 2024.", "04.03.2024"]),
        ("2024-11", ["studeni 2024.", "studenoga 2024", "2024-11", "11/2024", "11. 2024."]),
        ("2024", ["2024", "2024.", " 2024. g.", "2024.0"]),
        ("", ["", "jučer", "30. 2. 2024.", "2024-13", "15. 3. 24.", "1868-1870", "12", "15. 3."]),
    ],
)
def test_dates_are_read_as_people_write_them(meaning, texts):
    assert read_dates(texts, numbers_are_dates=True).dates == [meaning] * len(texts)


def test_the_order_of_day_and_month_is_proven_or_left_open():
    assert read_dates(["03/04/2024", "25/04/2024"]).dates[0] == "2024-04-03"
    assert read_dates(["03/04/2024", "04/25/2024"]).dates[0] == "2024-03-04"
    assert read_dates(["03/04/2024", "04/04/2024"]) == (["2024", "2024-04-04"], [True, False])
    assert read_dates(["03/04/2024", "04/25/2024", "25/04/2024"]).dates[0] == "2024"
    assert readings_of("45366") == ("", "")


RECORDS = [
    {"text": "A!", "datum": "31. 12. 2019.", "portal": ["sport", "vijesti", "sport"], "id": 45366},
    {"text": "B b!", "datum": "2020-01-01T00:30:00+01:00", "portal": "sport", "id": 45367},
    {"text": "C!", "datum": "30. lipnja 2023.", "portal": ["sport*"], "id": 45368},
    {"text": "D!", "datum": "2023", "portal": [], "id": 45369},
    {"text": "E!", "datum": "1.3.2024.", "portal": " kultura ", "id": 45370},
    {"text": "F!", "datum": "03/04/2024", "id": 45371},
    {"text": "G!", "datum": "nekad", "portal": "vijesti", "id": 45372},
]


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    files = {"a.json": json.dumps(RECORDS)}
    options = {"text_field": "text", "fields": ["datum", "portal", "id"]}
    return indexed(tmp_path_factory.mktemp("news"), files, **options)


def letters(index, where):
    return "".join(line.match[0] for line in sentences_of(index, where))


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("portal=sport", "AB"),
        ("portal=sport*", "ABC"),
        ("portal==sport*", "C"),
        ("portal=", "DF"),
        (["portal=sport", "portal=kultura"], "ABE"),
        (["portal==sport", "portal==vijesti"], "A"),
        ("date=2020..2023-06", "BC"),
        ("datum=2023", "CD"),
        ("datum==2023", "D"),
        ("date=2020*", "B"),
        ("date>=1.3.2024.", "E"),
        ("date>1.3.2023.", "CEF"),
        ("date<2020", "A"),
        ("date<=1. siječnja 2020.", "AB"),
        ("date=31.12.2019...1.1.2020.", "AB"),
        ("date=2024..", "EF"),
        ("date=..2019", "A"),
        (["date>=2020", "date<2024"], "BCD"),
        (["date=2019", "datum=2024", "portal=sport", "portal=kultura"], "AE"),
        ("date:month=2023-06", "C"),
        ("document=s/a.json/2", "B"),
        (["portal=sport", REST], "CDEFG"),
        (["portal=sport", REST, "date:year==2023"], "CD"),
        (["portal=sport", REST, "date:year==2023", REST], "ABEFG"),
    ],
)
def test_conditions(news, where, expected):
    assert letters(news, where) == expected


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("date>=03/04/2024", "ambiguous; write 2024-03-04 or 2024-04-03"),
        ("date=2020..jučer", "`jučer` is not a date"),
        ("date=2024..2020", "ends before it begins"),
        ("date>", "needs a date"),
        ("id>2020", "no dates in `id`, but in datum"),
        ("date:week=3", "documents have no `date:week`"),
        ("date=1999", "no document meets `date=1999`. This part leaves out 1 document whose date"),
    ],
)
def test_a_mistaken_condition_is_explained(news, where, message):
    with pytest.raises(InputError, match=message):
        news.part(where)


def test_dates_that_cannot_be_placed_are_counted(news):
    assert news.dated_fields == ["datum"]
    assert news.part("date=2020..2023-06").note.startswith("This part leaves out 2 documents")
    assert news.part("portal=sport").note == news.groups("portal").note == ""
    note = news.groups("date:month").note
    assert "In 1 document, `datum` cannot be read as a date, such as `nekad`" in note
    assert "`03/04/2024`, so only the year counts" in note


def test_date_stands_for_whichever_field_a_document_has(tmp_path):
    def index_of(name, records):
        files = {"a.json": json.dumps(records)}
        return indexed(tmp_path / name, files, text_field="text", fields=["dan", "datum"])

    records = [{"text": "A!", "dan": "1.2.2020."}, {"text": "B!", "datum": "2021-03"}]
    index = index_of("apart", records)
    assert index.groups("date:month").values == ["2020-02", "2021-03"]
    assert letters(index, "date>2020") == letters(index, "date=2021*") == "B"
    with pytest.raises(InputError, match="no dates in `date`, but in dan, datum"):
        index_of("both", [*records, records[0] | records[1]]).groups("date:year")


def test_groups_have_their_sizes(news):
    def sizes(by, where=None):
        groups = news.groups(by, news.part(where))
        return dict(zip(groups.values, groups.tokens.tolist(), strict=True))

    assert sizes("date:year") == {"": 2, "2019": 2, "2020": 3, "2023": 4, "2024": 4}
    assert sizes("datum:month", "date>2020") == {"": 4, "2023-06": 2, "2024-03": 2}
    assert sizes("portal") == {"": 4, "kultura": 2, "sport": 5, "sport*": 2, "vijesti": 4}
    assert news.groups("portal").totals(np.arange(7)).tolist() == [8, 4, 1, 2, 6]
    assert {"datum:year=2023", "portal=sport", "portal==sport*"} <= set(news.offered_parts)


@pytest.mark.parametrize("where", [[], ["portal=sport", "portal=kultura"], ["date>=2020"]])
@pytest.mark.parametrize("by", ["source", "document", "portal", "datum", "date:year", "date:day"])
def test_each_groups_condition_opens_exactly_its_tokens(news, by, where):
    groups = news.groups(by, news.part(where))
    opened = [news.part([*where, groups.condition(value)]).counts.sum() for value in groups.values]
    assert opened == groups.tokens.tolist()
