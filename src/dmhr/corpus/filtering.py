"""Tokenise and filter passages on several cores, and pack what is searchable into blocks."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from dmhr.core.parallel import in_order
from dmhr.corpus.catalogue import ListedDocument
from dmhr.corpus.copies import signature
from dmhr.corpus.documents import Passage
from dmhr.corpus.drops import Drops
from dmhr.corpus.excerpts import Excerpt, excerpts_of, packed
from dmhr.corpus.filters import Filters
from dmhr.corpus.judging import JudgedPassage, filter_passage

_BATCH_CHARACTERS = 500_000
_PASSAGE_OVERHEAD = 100  # in characters, so that a batch of empty passages ends too
_START_TOKENS = 20  # of each document, for the catalogue


class _FilteredBatch(NamedTuple):
    excerpts: list[Excerpt]
    documents: list[ListedDocument]
    drops: Drops


def filtered_blocks(
    passages: Iterable[Passage],
    filters: Filters,
    drops: Drops,
    threads: int = 1,
    note_document: Callable[[ListedDocument], None] = lambda document: None,
) -> Iterator[tuple[str, int]]:
    """Yield each block's text and token count. They do not depend on `threads`."""

    def excerpts() -> Iterator[Excerpt]:
        work = partial(_filter_batch, filters=filters)
        for batch in in_order(work, _batches(passages), threads):
            drops.update(batch.drops)
            for document in batch.documents:
                note_document(document)
            yield from batch.excerpts

    return packed(excerpts())


def _filter_batch(passages: list[Passage], filters: Filters) -> _FilteredBatch:
    batch = _FilteredBatch(excerpts=[], documents=[], drops=Drops())
    for passage in passages:
        judged = filter_passage(passage, filters, batch.drops)
        batch.excerpts.extend(excerpts_of(passage, judged))
        if judged.searchable and passage.document:
            batch.documents.append(_describe(passage, judged, filters))
    return batch


def _describe(passage: Passage, judged: JudgedPassage, filters: Filters) -> ListedDocument:
    kept = judged.kept
    kept_tokens = sum(len(placed.sentence.forms) for placed in kept)
    all_tokens = sum(len(placed.sentence.forms) for placed in judged.searchable)
    # Copies are told by their kept text, if they have any.
    forms = [form for placed in kept or judged.searchable for form in placed.sentence.forms]
    return ListedDocument(
        document=passage.document or "",
        file=passage.file,
        url=passage.url,
        fields=passage.paragraphs[0].fields,
        start=" ".join(forms[:_START_TOKENS]),
        sentences=len(kept),
        tokens=kept_tokens,
        search_only_sentences=len(judged.searchable) - len(kept),
        search_only_tokens=all_tokens - kept_tokens,
        signature=signature(forms).tobytes() if filters.is_on("copy") else b"",
    )


def _batches(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    batch, size = [], 0
    for passage in passages:
        batch.append(passage)
        size += passage.size + _PASSAGE_OVERHEAD
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
