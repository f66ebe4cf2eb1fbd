"""Documents as contexts."""

from collections.abc import Iterator

from dmhr.core.arrays import offsets
from dmhr.core.progress import Progress
from dmhr.models.contexts.counts import CountBatch
from dmhr.models.contexts.inputs import ContextInputs
from dmhr.tokens.vocabulary.stream import read_chunks


def count(inputs: ContextInputs, unit: str = "documents") -> Iterator[CountBatch]:
    inputs.vocabulary.require(unit)
    progress = Progress(f"Counting {unit}", "words", inputs.vocabulary.totals["words"])
    for chunk in read_chunks(inputs.stream):
        ids, lengths, words, counts = chunk.count_by(unit, len(inputs.vocabulary))
        yield CountBatch(ids, offsets(lengths), words, counts)
        progress.advance(len(chunk.words))
