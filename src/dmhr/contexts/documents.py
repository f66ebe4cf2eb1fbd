"""Documents as contexts."""

from collections.abc import Iterator

from dmhr.arrays import offsets
from dmhr.contexts.corpus import Corpus
from dmhr.contexts.counts import Block
from dmhr.progress import Progress
from dmhr.vocabulary.stream import read_chunks


def count(corpus: Corpus, unit: str = "documents") -> Iterator[Block]:
    corpus.vocabulary.require(unit)
    progress = Progress(f"Counting {unit}", "words", corpus.vocabulary.totals["words"])
    for chunk in read_chunks(corpus.stream):
        ids, lengths, words, counts = chunk.count_by(unit, len(corpus.vocabulary))
        yield Block(ids, offsets(lengths), words, counts)
        progress.advance(len(chunk.words))
