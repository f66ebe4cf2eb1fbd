"""The filters on real text: they must drop other languages and keep Croatian."""

from itertools import groupby

import pytest
from corpus_samples import FILTERS

from dmhr.config.sources import ReadOptions
from dmhr.corpus.documents import Paragraph, passages
from dmhr.corpus.drops import Drops
from dmhr.corpus.filter_files import kept_sentences
from dmhr.corpus.filters import Filters
from dmhr.corpus.judging import filter_passage


@pytest.fixture(scope="module")
def news(mirrored):
    """NTREX in one language, as a list of documents, each a list of lines."""
    ids = mirrored("DOCUMENT_IDS.tsv").read_text(encoding="utf-8").splitlines()

    def documents(language):
        lines = mirrored(f"newstest2019-*.{language}.txt").read_text(encoding="utf-8").splitlines()
        groups = groupby(zip(ids, lines, strict=True), lambda row: row[0])
        return [[line for _, line in group] for _, group in groups]

    return documents


def kept_lines(document):
    (passage,) = passages((Paragraph("d", "", line) for line in document), "f", "text")
    return {placed.paragraph for placed in filter_passage(passage, Filters(FILTERS), Drops()).kept}


def share_kept(documents):
    return sum(bool(kept_lines(document)) for document in documents) / len(documents)


@pytest.mark.parametrize("length", [None, 5])
@pytest.mark.parametrize("language", ["hrv", "srp-Latn", "srp-Cyrl", "slv"])
def test_croatian_news_is_kept_and_its_neighbours_are_dropped(news, language, length):
    share = share_kept([document[:length] for document in news(language)])
    assert share >= 0.99 if language == "hrv" else share <= 0.03


@pytest.mark.parametrize("language", ["eng", "slv"])
def test_foreign_sentences_in_croatian_documents_are_dropped(news, language):
    survivors = mixed_in = 0
    for croatian, foreign in zip(news("hrv"), news(language), strict=True):
        # A quarter at a time, and only documents that survive: the sentence filters must act.
        for start in range(4):
            if kept := kept_lines(croatian + foreign[start::4]):
                survivors += sum(index >= len(croatian) for index in kept)
                mixed_in += len(foreign[start::4])
    assert mixed_in > 1800
    assert survivors / mixed_in <= 0.10


@pytest.mark.parametrize(
    ("pattern", "reading"),
    [
        ("HR0[0-2]*.xml", {}),
        ("hr500k/*.txt", {}),
        ("ParlaMint-HR_S01.text.txt", {"lines_per_document": 20}),
    ],
)
def test_most_of_each_source_of_the_open_corpus_is_kept(shared, pattern, reading):
    drops = Drops()
    for path in (shared / "mirror").glob(f"**/{pattern}"):
        assert list(kept_sentences(path, FILTERS, drops, ReadOptions(**reading)))
    assert drops.tokens("read") > 400_000
    assert drops.tokens("kept") >= 0.85 * drops.tokens("read")
