"""Tokenise and filter passages on several cores, and pack what is kept into blocks."""

import multiprocessing
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache, partial
from itertools import compress
from typing import NamedTuple, TypeVar
from urllib.parse import quote

from dmhr.core.garbled import is_garbled, may_be_garbled
from dmhr.core.text import GLUED, as_written
from dmhr.corpus.blocks import NEW_DOCUMENT
from dmhr.corpus.catalogue import Kept
from dmhr.corpus.copies import signature
from dmhr.corpus.documents import Passage
from dmhr.corpus.drops import Drops
from dmhr.corpus.filters import Filters, serbian_words, traits_of
from dmhr.corpus.language import other_language
from dmhr.corpus.tokenise import Tokenised, split_text, split_tokenised, split_vertical

BLOCK_TOKENS = 20_000
_BATCH_CHARACTERS = 500_000
_SPLITTERS = {"tokenised": split_tokenised, "vertical": split_vertical}
T = TypeVar("T")


def filter_passage(passage: Passage, filters: Filters, drops: Drops) -> list[tuple[int, Tokenised]]:
    """The kept sentences, each with the index of its paragraph."""
    split = _SPLITTERS.get(passage.format, split_text)
    documents = int(passage.document is not None and not passage.first)
    drops.add("read", documents)
    candidates = []
    for index, paragraph in enumerate(passage.paragraphs):
        suspect = "garbled" not in filters.disabled and may_be_garbled(paragraph.text)
        for sentence in split(paragraph.text):
            drops.add("read", 0, 1, len(sentence.forms))
            if reason := filters.over_limit(sentence.forms):
                _drop(drops, reason, sentence)
            elif suspect and is_garbled(written(sentence)):
                _drop(drops, "garbled", sentence)
            elif paragraph.foreign and "other_language" not in filters.disabled:
                _drop(drops, "other_language", sentence)
            else:
                candidates.append((index, sentence, traits_of(sentence.forms)))
    if passage.document is not None and candidates and not passage.paragraphs[0].alone:
        described = [traits for _, _, traits in candidates]

        def text() -> str:
            return " ".join(written(sentence) for _, sentence, _ in candidates)

        if reason := filters.judge_document(passage.url, described, passage.first > 0, text):
            tokens = sum(len(sentence.forms) for _, sentence, _ in candidates)
            drops.add(reason, documents, len(candidates), tokens)
            forms = [form for _, sentence, _ in candidates for form in sentence.forms]
            why = serbian_words(forms)[:5] if reason == "serbian" else []
            why += [other_language(text()) or ""] if reason == "other_language" else []
            named = [f"[{', '.join(why)}]"] if why else []
            drops.example(reason, " ".join([*named, ascii(passage.url)[1:-1], *forms[:150]]))
            return []
    kept = []
    for index, sentence, traits in candidates:
        if reason := filters.judge_sentence(traits):
            _drop(drops, reason, sentence)
        elif passage.seen is not None and _is_repeated(sentence, passage.seen):
            _drop(drops, "repeated_sentence", sentence)
        else:
            kept.append((index, sentence))
    tokens = sum(len(sentence.forms) for _, sentence in kept)
    drops.add("kept" if kept else "nothing_left", documents, len(kept), tokens)
    return kept


def _is_repeated(sentence: Tokenised, seen: set[int]) -> bool:
    before = len(seen)
    seen.add(hash(tuple(sentence.forms)))
    return len(seen) == before


def written(sentence: Tokenised) -> str:
    return as_written(sentence.forms, sentence.glued or [False] * len(sentence.forms))


def describe_kept(passage: Passage, kept: list[tuple[int, Tokenised]], filters: Filters) -> Kept:
    forms = [form for _, sentence in kept for form in sentence.forms]
    own = b"" if "copy" in filters.disabled else signature(forms).tobytes()
    origin = passage.document or "", passage.file, passage.url, passage.paragraphs[0].fields
    return Kept(*origin, " ".join(forms[:20]), len(kept), len(forms), own)


def _drop(drops: Drops, reason: str, sentence: Tokenised) -> None:
    drops.add(reason, 0, 1, len(sentence.forms))
    drops.example(reason, " ".join(sentence.forms[:150]))


class Excerpt(NamedTuple):
    """Kept sentences of one document as CoNLL-U, no more than fit in a block."""

    file: str
    document: str | None
    text: str
    tokens: int


@cache
def _template(length: int) -> str:
    rows = (f"{number}\t%s\t%s\t_\t%s\t_\t_\t_\t_\t%s\n" for number in range(1, length + 1))
    return "".join(rows) + "\n"


def _conllu(sentence: Tokenised) -> str:
    cells = ["_"] * (4 * len(sentence.forms))
    cells[::4] = sentence.forms
    if sentence.tags:
        cells[1::4] = [lemma or "_" for lemma, _ in sentence.tags]
        cells[2::4] = [msd or "_" for _, msd in sentence.tags]
    for place in compress(range(3, len(cells), 4), sentence.glued):
        cells[place] = GLUED
    return _template(len(sentence.forms)) % tuple(cells)


def _excerpts(passage: Passage, kept: list[tuple[int, Tokenised]]) -> Iterator[Excerpt]:
    texts: list[str] = []
    tokens, previous = 0, -1
    owner, numbers = passage.document or passage.file, Counter[int]()
    for index, sentence in kept:
        paragraph = f"{owner}/p{passage.first + index + 1}"
        numbers[index] += 1
        if texts and tokens + len(sentence.forms) > BLOCK_TOKENS:
            yield Excerpt(passage.file, passage.document, "".join(texts), tokens)
            texts, tokens, previous = [], 0, -1
        if index != previous and passage.paragraphs[index].marked:
            texts.append(f"# newpar id = {paragraph}\n")
        # UD keeps the slash for parallel treebanks.
        texts.append(f"# sent_id = {quote(paragraph, '%/').replace('/', ':')}:s{numbers[index]}\n")
        texts.append(_conllu(sentence))
        tokens, previous = tokens + len(sentence.forms), index
    if texts:
        yield Excerpt(passage.file, passage.document, "".join(texts), tokens)


def _filter_batch(
    batch: list[Passage], filters: Filters
) -> tuple[list[Excerpt], list[Kept], Drops]:
    drops, documents = Drops(), []
    excerpts: list[Excerpt] = []
    for passage in batch:
        kept = filter_passage(passage, filters, drops)
        excerpts += _excerpts(passage, kept)
        if kept and passage.document:
            documents.append(describe_kept(passage, kept, filters))
    return excerpts, documents, drops


def _batches(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    batch, size = [], 0
    for passage in passages:
        batch.append(passage)
        size += passage.size + 100
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _in_order(
    work: Callable[[list[Passage]], T], batches: Iterable[list[Passage]], threads: int
) -> Iterator[T]:
    """Like `Executor.map`, but it reads only a few batches ahead."""
    if threads == 1:
        yield from map(work, batches)
        return
    # A spawned worker would run the calling workflow script again.
    with ProcessPoolExecutor(threads, multiprocessing.get_context("fork")) as pool:
        waiting: deque[Future[T]] = deque()
        for batch in batches:
            waiting.append(pool.submit(work, batch))
            if len(waiting) > 2 * threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def filtered_blocks(
    passages: Iterable[Passage],
    filters: Filters,
    drops: Drops,
    threads: int = 1,
    note: Callable[[Kept], None] = lambda kept: None,
) -> Iterator[tuple[str, int]]:
    """Yield each block's text and token count. They do not depend on `threads`."""
    texts: list[str] = []
    tokens, file, document = 0, "", None
    work = partial(_filter_batch, filters=filters)
    for excerpts, documents, dropped in _in_order(work, _batches(passages), threads):
        drops.update(dropped)
        for kept in documents:
            note(kept)
        for excerpt in excerpts:
            loose = document is not None and excerpt.document is None
            if texts and (loose or excerpt.file != file or tokens + excerpt.tokens > BLOCK_TOKENS):
                yield "".join(texts), tokens
                # A shard may start at any block, so each names its document and paragraph again.
                texts, tokens, document = [], 0, None
            if excerpt.document not in (None, document):
                texts.append(f"{NEW_DOCUMENT}{excerpt.document}\n")
            texts.append(excerpt.text)
            tokens, file, document = tokens + excerpt.tokens, excerpt.file, excerpt.document
    if texts:
        yield "".join(texts), tokens
