from itertools import combinations

import openpyxl
import pytest
from toys import vocabulary_of
from workflows import dmhr

from dmhr.dictionary.model import About
from dmhr.dictionary.revision import Revision
from dmhr.dictionary.synonyms import read_dictionary
from dmhr.dictionary.writers import WordnetWriter
from dmhr.errors import InputError
from dmhr.questions.readers.questions import read_questions
from dmhr.thesaurus.lexicon import KnownSynsets


def saved(tmp_path, text):
    (tmp_path / "d.csv").write_text(text.replace("|", "\n"), "utf-8")
    return tmp_path / "d.csv"


@pytest.mark.parametrize(
    "text",
    [
        "natuknica;sin.;ant.|jak;snažan;slab|jak;moćan;nemoćan",
        "riječ;slične riječi;antonimi|jak;snažan, moćan;slab",
        "Riječ;1. sinonim;2. sinonim;Antonim|jak;snažan;moćan;slab",
        "riječ1;riječ2;odnos|jak;snažan;sinonim|jak;slab;antonim|jak;moćan;Sinonim",
        "jak;snažan;sinonim|jak;slab;antonim|jak;moćan;sinonim|pas;zvijer;hiperonim",
        "riječ;sinonimi|jak;snažan|;moćan",
    ],
)
def test_only_synonyms_are_read(tmp_path, text):
    assert read_dictionary(saved(tmp_path, text)).pairs == [
        ("jak_?", "moćan_?"),
        ("jak_?", "snažan_?"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("riječ;bliske;daleke|jak;snažan;slab", "which of the columns riječ, bliske, daleke"),
        ("sinonimi;antonimi|snažan;slab", "found sinonimi, antonimi"),
        ("00000001-n,hrv:lemma,val|00000001-n,hrv:lemma,talas", "with tabs"),
        ("riječ;antonimi|jak;slab", "found riječ, antonimi"),
        ("riječ;sinonimi|kuæa;dom|moæan;jak", "is garbled"),
    ],
)
def test_an_unclear_table_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_dictionary(saved(tmp_path, text))


def test_s_among_genders_is_a_noun(tmp_path):
    dictionary = read_dictionary(
        saved(tmp_path, "riječ;vrsta;sinonimi|rijeka;ž;tok|zvono;s.;zvonce")
    )
    assert ("zvonce_N", "zvono_N") in dictionary.pairs


def test_a_wordnet_is_the_same_with_an_open_quote_and_as_lmf(tmp_path):
    rows = ["1-n\tlemma\tbrod", "1-n\tlemma\tlađa", '1-n\tdef\t0\t"plovilo', "2-n\tlemma\tval"]
    rows += ["2-n\tlemma\ttalas", '2-n\texe\t0\tvisok val"']
    dictionary = read_dictionary(saved(tmp_path, "|".join(f"0000000{row}" for row in rows)))
    assert dictionary.pairs == [("brod_N", "lađa_N"), ("talas_N", "val_N")]
    writer = WordnetWriter(dictionary.entries, About("Mali", "", "CC0"))
    writer.write(tmp_path / "d.xml", Revision())
    again = read_dictionary(tmp_path / "d.xml")
    assert [entry for entry in again.entries if entry.kind != "id"] == dictionary.entries
    assert again.pairs == dictionary.pairs and About.of(again.header).licence == "CC0"


def test_the_command_shows_how_a_workbook_was_understood(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Riječ", "Antonim", "Sinonimi"), ("jak", "slab", "snažan")]:
        book.active.append(row)
    book.save(tmp_path / "d.xlsx")
    done = dmhr(tmp_path, "dictionary", "d.xlsx")
    assert done.stdout == "jak\tsnažan\n" and "column 2 (Antonim): ignored" in done.stderr


@pytest.mark.parametrize("header", ["target;A;B;C;correct|", ""])
def test_questions_need_four_choices(tmp_path, header):
    with pytest.raises(InputError, match="four choices are needed"):
        read_questions(saved(tmp_path, header + "jak;žut;snažan;hladan;B|val;talas;stol;kruh;A"))


def test_the_questions_and_the_thesaurus_take_the_same_pairs_from_a_row(tmp_path):
    rows = "kuća;N;dom, zgrada|skupljati/skupiti;V;zbirati"
    dictionary = read_dictionary(saved(tmp_path, f"riječ;vrsta;sinonimi|{rows}"))
    assert dictionary.pairs == [
        ("dom_N", "kuća_N"),
        ("kuća_N", "zgrada_N"),
        ("skupiti_V", "skupljati_V"),
        ("skupiti_V", "zbirati_V"),
        ("skupljati_V", "zbirati_V"),
    ]
    words = sorted(dictionary.senses)
    lexicon = KnownSynsets(dictionary.entries, vocabulary_of(dict.fromkeys(words, 1)))
    assert [pair for pair in combinations(words, 2) if lexicon.lists(*pair)] == dictionary.pairs


def test_a_workbooks_hidden_sheet_is_passed_over_and_its_line_ends_part_synonyms(tmp_path):
    book = openpyxl.Workbook()
    book.active.sheet_state = "hidden"
    book.active.append(["staro", "davno"])
    book.active = book.create_sheet("Sinonimi")
    book.active.append(["kuća", "dom_x000D_\nzgrada"])  # as Excel writes a Windows line end
    book.save(tmp_path / "d.xlsx")
    pairs = read_dictionary(tmp_path / "d.xlsx").pairs
    assert pairs == [("dom_?", "kuća_?"), ("kuća_?", "zgrada_?")]
