"""Filters decide what the models learn from, and not what a search finds."""

import random

import pyarrow as pa
import pytest
from corpus_samples import DOCUMENT, LINES
from indexed_files import indexed, sentences_of, texts_by_id

from dmhr.corpus import documents, excerpts
from dmhr.index.concordance import lines_of, page_of
from dmhr.index.documents.left_out import LeftOut
from dmhr.index.query.hits import QueryHits
from dmhr.index.query.parser import parse
from dmhr.tokens import scanning
from dmhr.tokens.conll import spans
from dmhr.tokens.table import read_batches

WITHOUT_DIACRITICS = (
    "Jucer smo cijeli dan setali uz rijeku i razgovarali o tome kako je nekad bilo lijepo zivjeti "
    "na selu. Danas vise nitko nema vremena za takve setnje."
)
ENGLISH = (
    "The old house stands on a hill above the river, and in summer our grandparents live there. "
    "Every autumn the neighbours gladly help us to pick the grapes."
)
SERBIAN = "Deca su ovde uvek jela lep hleb i pila mleko, a posle bi trčala oko reke. " * 3
GARBLED = "JuÄŤer je padala kiĹˇa na cijelom otoku."
DROPPED = ["Dobro jutro!", "Da.", "Piši mi na ana@primjer.hr kad stigneš.", "Ja sam jos ovdje."]


def kept_table(folder):
    tables = [batch for path in sorted(folder.glob("*.parquet")) for batch in read_batches(path)]
    return pa.concat_tables(tables).to_pydict()


def stored_parses(folder):
    return {path.name for path in folder.glob("parses/*/*/*")}


def test_dropped_text_is_found_in_its_place_and_the_rest_is_counted(tmp_path):
    first = f"Dobro jutro! {LINES[0]} {GARBLED}\n{LINES[1]} Da.\n{LINES[2]} Kraj."
    texts = [first, "Vidimo se sutra!", WITHOUT_DIACRITICS, ENGLISH, SERBIAN, "Vidimo se sutra!"]
    index = indexed(
        tmp_path, {"a.txt": "\n\n".join(texts), "b.txt": WITHOUT_DIACRITICS}, layout="lines"
    )
    by_id = texts_by_id(index)
    assert list(by_id.items())[:9] == [
        ("s/a.txt/1:1", "Dobro jutro!"),
        ("s/a.txt/1:2", "Naša stara kuća stoji na brežuljku iznad rijeke."),
        ("s/a.txt/1:3", "Ljeti u njoj žive djed i baka."),
        ("s/a.txt/1:5", "Svake jeseni beremo grožđe, a susjedi nam rado pomažu."),
        ("s/a.txt/1:6", "Džep je pun oraha."),
        ("s/a.txt/1:7", "Da."),
        ("s/a.txt/1:8", LINES[2]),
        ("s/a.txt/1:9", "Kraj."),
        ("s/a.txt/2:1", "Vidimo se sutra!"),
    ]
    assert list(by_id.values()).count("Vidimo se sutra!") == 2  # too short to be called a copy
    assert " ".join(by_id.values()).count(WITHOUT_DIACRITICS) == 1
    assert len(by_id) == 12
    assert index.left_out == [
        LeftOut("copy", documents=1, sentences=2, tokens=29),
        LeftOut("serbian", documents=1, sentences=3, tokens=54),
        LeftOut("other_language", documents=1, sentences=2, tokens=31),
        LeftOut("garbled", documents=0, sentences=1, tokens=8),
    ]
    assert index.left_out_note == (
        "Not searched: 1 copy of another document, 3 sentences in Serbian, "
        "2 sentences in other languages, 1 garbled sentence."
    )
    assert kept_table(tmp_path)["position"].count(1) == 5


def test_a_corpus_with_nothing_left_out_says_nothing(tmp_path):
    index = indexed(tmp_path, {"a.txt": DOCUMENT + "Da."})
    assert (index.left_out, index.left_out_note) == ([], "")


def test_a_dropped_sentence_is_the_last_choice_for_an_example(tmp_path):
    with_address = "Piši mi na ana@primjer.hr kad ti je kuća opet puna."
    index = indexed(tmp_path, {"a.txt": f"{with_address} {DOCUMENT}"})
    page = page_of(QueryHits(index, parse('"kuća"'), None), "good", None, 1, 0)
    assert ["@" in line.left for line in lines_of(index, page.spans)] == [False, True]


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(excerpts, "BLOCK_TOKENS", 60)
    monkeypatch.setattr(scanning, "ROW_GROUP_TOKENS", 40)
    monkeypatch.setattr(spans, "BATCH_BYTES", 1500)


def random_documents(seed):
    """Each is a list of paragraphs, which are lists of sentences."""
    rng = random.Random(seed)
    texts = []
    for number in range(12):
        kept = [
            f"Ovo je rečenica broj {n} u članku {number} o kući." for n in range(rng.randint(3, 14))
        ]
        sentences = kept + rng.choices([*DROPPED, GARBLED], k=rng.randint(0, 8))
        rng.shuffle(sentences)
        texts.append([sentences[start : start + 3] for start in range(0, len(sentences), 3)])
    return texts


def written(texts, without=()):
    def line(paragraph):
        # A dash keeps the paragraph's number, and is never kept.
        return " ".join(sentence for sentence in paragraph if sentence not in without) or "-"

    return "\n\n".join("\n".join(map(line, paragraphs)) for paragraphs in texts)


@pytest.mark.parametrize("seed", range(4))
def test_order_and_ids_hold_for_any_shards_and_filters(tmp_path, small_pieces, monkeypatch, seed):
    monkeypatch.setattr(documents, "PASSAGE_CHARACTERS", 300)
    monkeypatch.setattr(excerpts, "MOST_SEARCH_ONLY_TOKENS", 15)
    texts = random_documents(seed)
    everything = {
        f"s/a.txt/{document}:{number}": sentence
        for document, paragraphs in enumerate(texts, 1)
        for number, sentence in enumerate(sum(paragraphs, []), 1)
    }
    legible = [(name, text) for name, text in everything.items() if text != GARBLED]
    files = {"a.txt": written(texts)}
    for shards in (1, 2 + seed):
        filters = {"disabled": ["copy"]}
        index = indexed(tmp_path / str(shards), files, shards, filters, layout="lines")
        assert list(texts_by_id(index).items()) == legible
    filters = {"disabled": ["copy", "garbled", "symbols"], "min_sentence_words": 1}
    unfiltered = texts_by_id(indexed(tmp_path / "all", files, 2, filters, layout="lines"))
    assert list(unfiltered) == list(everything)
    assert all(unfiltered[name] == text for name, text in legible)


@pytest.mark.parametrize("seed", range(3))
def test_dropped_sentences_change_neither_the_token_table_nor_stored_parses(
    tmp_path, small_pieces, seed
):
    texts, options = random_documents(seed), {"filters": {"disabled": ["copy"]}, "layout": "lines"}
    indexed(tmp_path / "with", {"a.txt": written(texts)}, **options)
    indexed(tmp_path / "without", {"a.txt": written(texts, [*DROPPED, GARBLED])}, **options)
    assert kept_table(tmp_path / "with") == kept_table(tmp_path / "without")
    shared = stored_parses(tmp_path / "with") & stored_parses(tmp_path / "without")
    blocks = (tmp_path / "without" / "blocks").read_text().splitlines()[1:]
    assert len(shared) >= len(blocks) > 10


def test_text_without_documents_goes_by_its_file(tmp_path, small_pieces):
    lines = [f"Ovo je rečenica broj {number} ." for number in range(30)]
    lines[4], lines[20] = "Da .", "x" * 200
    index = indexed(tmp_path, {"a b.tok": "\n".join(lines), "c.tok": "Ne ."}, shards=3)
    expected = {f"s/a b.tok:{n}": line for n, line in enumerate(lines, 1) if n != 21}
    assert texts_by_id(index) == expected | {"s/c.tok:1": "Ne ."}
    assert [line.match for line in sentences_of(index, "file=c.tok")] == ["Ne ."]
