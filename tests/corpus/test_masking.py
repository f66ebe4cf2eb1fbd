import json

import pytest
from conftest import ROOT
from corpus_samples import DOCUMENT, run

from dmhr.core.tables import read_table
from dmhr.corpus.drops import EXAMPLE_CHARACTERS, Drops
from dmhr.corpus.masking import masked
from dmhr.corpus.summary import summarise

# Invented data, and the pieces of it that must not be shown.
PRIVATE = {
    "pero.zec@example.org": ["pero", "zec", "example"],
    "žarko_čuk@moja-pošta.example": ["arko", "uk", "moja"],
    "pero.zec(at)example.org": ["pero", "zec"],
    "@perozec": ["perozec"],
    "+385 (0)91 555-0142": ["555", "0142"],
    "00385915550142": ["555"],
    "091/555-0142": ["555", "0142"],
    "(01) 5550 142": ["5550", "142"],
    "tel. 555-014": ["555"],
    "OIB: 123 456 789 03": ["456"],
    "12345678903": ["456"],
    "0101990330012": ["330"],
    "HR1210010051863000160": ["1001", "160"],
    "HR12 1001 0051 8630 0016 0": ["1001", "0016"],
    "4111 1111 1111 1111": ["111"],
    "https://pero:tajna1@example.org/a": ["pero", "tajna"],
    "ftp://pero:tajna!@localhost/a": ["pero", "tajna"],
    "https://example.org/a?b=1&access_token=tajna1": ["tajna"],
}


@pytest.mark.parametrize("private", PRIVATE)
def test_a_dropped_sentence_is_quoted_without_personal_data(tmp_path, private):
    drops = run(tmp_path, f"{DOCUMENT}Javi = na {private} do podne.\n").drops
    drops.save(tmp_path / "drops.json")
    _, examples = summarise([("s", Drops.load(tmp_path / "drops.json"))], False)
    (quoted,) = examples.text[examples.reason == "symbols"]
    assert quoted.startswith("Javi = na")
    for shown in (quoted, masked(private)):
        assert not [piece for piece in PRIVATE[private] if piece in shown], shown
        assert masked(shown) == shown


@pytest.mark.parametrize("private", PRIVATE)
def test_no_cut_shows_the_start_of_personal_data(private):
    for inside in range(1, len(private)):
        drops = Drops()
        drops.example("symbols", f"{'x' * (EXAMPLE_CHARACTERS - inside - 1)} {private} i dalje")
        (shown,) = drops.texts("symbols")
        assert not [piece for piece in PRIVATE[private] if piece in shown], shown


def test_addresses_of_documents_and_malformed_lines_are_masked(tmp_path):
    records = [{"text": DOCUMENT}, {"text": "Kratko.", "url": "https://pero:tajna@example.org/a"}]
    lines = [*map(json.dumps, records), "{piši na žarko@example.org"]
    drops = run(tmp_path, "\n".join(lines) + "\n", "a.jsonl").drops
    assert drops.texts("short_document") == ["https://[login]example.org/a Kratko ."]
    assert drops.texts("malformed_line")[0].endswith(" na [mail]\\n'")


@pytest.mark.parametrize(
    "text",
    [
        "03. 06. 2013. 13:18 i 01.06.2013. te 01/06/2013",
        "od 10.000,00 do 10.000.000,00 eura , ili 1 000 000 000 kuna",
        "( » Narodne novine « , br. 172/03. , 144/10. )",
        "https://example.org:8080/eli/2003/173/2504",
    ],
)
def test_dates_sums_and_web_addresses_stay(text):
    assert masked(text) == text


def test_published_examples_hold_no_personal_data():
    tables = list(ROOT.glob("results/published/*/tables/filter_examples.tsv"))
    assert tables
    for table in tables:
        assert [text for text in read_table(table).text if masked(text) != text] == []
