"""Searchable sentences as CoNLL-U, packed into blocks of about `BLOCK_TOKENS` kept tokens.

Only kept sentences decide where a block ends, since a block's stored parse is found by them.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import compress
from typing import NamedTuple
from urllib.parse import quote

from dmhr.core.text import GLUED
from dmhr.corpus.blocks import FROM_FILE, LEFT_OUT_BEFORE, NEW_DOCUMENT, SEARCH_ONLY
from dmhr.corpus.documents import Passage
from dmhr.corpus.judging import JudgedPassage, PlacedSentence
from dmhr.corpus.tokenise import Tokenised

BLOCK_TOKENS = 20_000
# A block is held in memory, so it is cut in two if it gathers this much text that is not kept.
MOST_SEARCH_ONLY_TOKENS = 200_000
# The cells that are filled in for each token, in their order.
_FORM, _LEMMA, _MSD, _MISC = range(4)
_CELLS = 4


class Excerpt(NamedTuple):
    """Sentences of one document as CoNLL-U, with no more kept ones than fit in a block."""

    file: str
    origin: str  # the file, or the member of it that the text is from
    document: str | None
    text: str
    kept_tokens: int
    search_only_tokens: int
    left_out_after: int = 0  # the sentences that are missing at its end


def excerpts_of(passage: Passage, judged: JudgedPassage) -> Iterator[Excerpt]:
    """The last one has no text if nothing of the passage is searchable."""
    writer = _PassageWriter(passage)
    for sentences in _runs_that_fit(judged.searchable):
        excerpt = writer.excerpt(sentences)
        if not sentences or sentences[-1] is judged.searchable[-1]:
            excerpt = excerpt._replace(left_out_after=judged.sentences_read - writer.next_number)
        yield excerpt


def _runs_that_fit(sentences: list[PlacedSentence]) -> Iterator[list[PlacedSentence]]:
    run: list[PlacedSentence] = []
    kept_tokens = 0
    for placed in sentences:
        if not placed.dropped_by:
            if kept_tokens and kept_tokens + len(placed.sentence.forms) > BLOCK_TOKENS:
                yield run
                run, kept_tokens = [], 0
            kept_tokens += len(placed.sentence.forms)
        run.append(placed)
    yield run


class _PassageWriter:
    def __init__(self, passage: Passage) -> None:
        self.next_number = 0  # of the sentence that is due, if none is missing
        self._passage = passage
        self._sentences_in: Counter[int] = Counter()  # each paragraph, so far

    def excerpt(self, sentences: list[PlacedSentence]) -> Excerpt:
        passage = self._passage
        texts: list[str] = []
        kept_tokens = search_only_tokens = 0
        previous_paragraph = None
        for placed in sentences:
            texts += self._comments(placed, opens_paragraph=placed.paragraph != previous_paragraph)
            texts.append(_conllu(placed.sentence))
            if placed.dropped_by:
                search_only_tokens += len(placed.sentence.forms)
            else:
                kept_tokens += len(placed.sentence.forms)
            previous_paragraph = placed.paragraph
            self.next_number = placed.number + 1
        return Excerpt(
            file=passage.file,
            origin=passage.origin,
            document=passage.document,
            text="".join(texts),
            kept_tokens=kept_tokens,
            search_only_tokens=search_only_tokens,
        )

    def _comments(self, placed: PlacedSentence, opens_paragraph: bool) -> Iterator[str]:
        passage, paragraph = self._passage, placed.paragraph
        paragraph_id = f"{passage.document or passage.file}/p{passage.first + paragraph + 1}"
        if opens_paragraph and passage.paragraphs[paragraph].marked:
            yield f"# newpar id = {paragraph_id}\n"
        self._sentences_in[paragraph] += 1
        # In a sentence's id, UD keeps the slash for parallel treebanks.
        without_slashes = quote(paragraph_id, safe="%/").replace("/", ":")
        yield f"# sent_id = {without_slashes}:s{self._sentences_in[paragraph]}\n"
        if placed.number > self.next_number:
            yield f"{LEFT_OUT_BEFORE}{placed.number - self.next_number}\n"
        if placed.dropped_by:
            yield f"{SEARCH_ONLY}{placed.dropped_by}\n"


def _conllu(sentence: Tokenised) -> str:
    """Filling one template is faster than formatting a line for each token."""
    cells = ["_"] * (_CELLS * len(sentence.forms))
    cells[_FORM::_CELLS] = sentence.forms
    if sentence.tags:
        cells[_LEMMA::_CELLS] = [lemma or "_" for lemma, _ in sentence.tags]
        cells[_MSD::_CELLS] = [msd or "_" for _, msd in sentence.tags]
    for place in compress(range(_MISC, len(cells), _CELLS), sentence.glued):
        cells[place] = GLUED
    return _template(len(sentence.forms)) % tuple(cells)


@cache
def _template(length: int) -> str:
    rows = (f"{number}\t%s\t%s\t_\t%s\t_\t_\t_\t_\t%s\n" for number in range(1, length + 1))
    return "".join(rows) + "\n"


def packed(excerpts: Iterable[Excerpt]) -> Iterator[tuple[str, int]]:
    """Each block's text and token count. No block holds text of two files."""
    block = _Block()
    # Since the last regular end of a block. After a cut for size the count goes on, so that the
    # later blocks are what they would be without any search-only text.
    kept_tokens = 0
    for excerpt in _with_gaps_carried_over(excerpts):
        is_full = excerpt.kept_tokens > 0 and kept_tokens + excerpt.kept_tokens > BLOCK_TOKENS
        is_due_to_end = is_full or not block.admits(excerpt)
        if block.texts and (is_due_to_end or block.is_too_large):
            yield block.finished()
            block = _Block()
        if is_due_to_end:
            kept_tokens = 0
        block.add(excerpt)
        kept_tokens += excerpt.kept_tokens
    if block.texts:
        yield block.finished()


def _with_gaps_carried_over(excerpts: Iterable[Excerpt]) -> Iterator[Excerpt]:
    """The excerpts that have text. What is missing at the end of one is noted on the next."""
    missing, missing_in = 0, None
    for excerpt in excerpts:
        if (excerpt.origin, excerpt.document) != missing_in:
            missing, missing_in = 0, (excerpt.origin, excerpt.document)
        if excerpt.text:
            note = f"{LEFT_OUT_BEFORE}{missing}\n" if missing else ""
            yield excerpt._replace(text=note + excerpt.text)
            missing = 0
        missing += excerpt.left_out_after


class _Block:
    def __init__(self) -> None:
        self.texts: list[str] = []
        self._kept_tokens = self._search_only_tokens = 0
        self._last: Excerpt | None = None

    @property
    def is_too_large(self) -> bool:
        limit = MOST_SEARCH_ONLY_TOKENS if self._kept_tokens else BLOCK_TOKENS
        return self._search_only_tokens >= limit

    def admits(self, excerpt: Excerpt) -> bool:
        if self._last is None:
            return True
        # Within a block, text outside any document would seem to continue the last one.
        leaves_document = self._last.document is not None and excerpt.document is None
        return excerpt.file == self._last.file and not leaves_document

    def add(self, excerpt: Excerpt) -> None:
        """A shard may start at any block, so each names its document and its file again."""
        last = self._last
        if last is None or (last.origin, last.document) != (excerpt.origin, excerpt.document):
            if excerpt.document is not None:
                self.texts.append(f"{NEW_DOCUMENT}{excerpt.document}\n")
            self.texts.append(f"{FROM_FILE}{quote(excerpt.origin, errors='replace')}\n")
        self.texts.append(excerpt.text)
        self._kept_tokens += excerpt.kept_tokens
        self._search_only_tokens += excerpt.search_only_tokens
        self._last = excerpt

    def finished(self) -> tuple[str, int]:
        return "".join(self.texts), self._kept_tokens + self._search_only_tokens
