"""Kept sentences as CoNLL-U, packed into blocks of about `BLOCK_TOKENS`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import compress
from typing import NamedTuple
from urllib.parse import quote

from dmhr.core.text import GLUED
from dmhr.corpus.blocks import NEW_DOCUMENT
from dmhr.corpus.documents import Passage
from dmhr.corpus.judging import PlacedSentence
from dmhr.corpus.tokenise import Tokenised

BLOCK_TOKENS = 20_000
# The cells that are filled in for each token, in their order.
_FORM, _LEMMA, _MSD, _MISC = range(4)
_CELLS = 4


class Excerpt(NamedTuple):
    """Kept sentences of one document as CoNLL-U, no more than fit in a block."""

    file: str
    document: str | None
    text: str
    tokens: int


def excerpts_of(passage: Passage, kept: list[PlacedSentence]) -> Iterator[Excerpt]:
    texts: list[str] = []
    tokens = 0
    previous_paragraph = None
    sentences_in: Counter[int] = Counter()
    for paragraph, sentence in kept:
        if texts and tokens + len(sentence.forms) > BLOCK_TOKENS:
            yield Excerpt(passage.file, passage.document, "".join(texts), tokens)
            texts, tokens, previous_paragraph = [], 0, None
        paragraph_id = f"{passage.document or passage.file}/p{passage.first + paragraph + 1}"
        if paragraph != previous_paragraph and passage.paragraphs[paragraph].marked:
            texts.append(f"# newpar id = {paragraph_id}\n")
        sentences_in[paragraph] += 1
        # In a sentence's id, UD keeps the slash for parallel treebanks.
        without_slashes = quote(paragraph_id, safe="%/").replace("/", ":")
        texts.append(f"# sent_id = {without_slashes}:s{sentences_in[paragraph]}\n")
        texts.append(_conllu(sentence))
        tokens += len(sentence.forms)
        previous_paragraph = paragraph
    if texts:
        yield Excerpt(passage.file, passage.document, "".join(texts), tokens)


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
    texts: list[str] = []
    tokens, file, document = 0, "", None
    for excerpt in excerpts:
        # Within a block, text outside any document would seem to continue the last one.
        leaves_document = document is not None and excerpt.document is None
        is_full = tokens + excerpt.tokens > BLOCK_TOKENS
        if texts and (leaves_document or is_full or excerpt.file != file):
            yield "".join(texts), tokens
            # A shard may start at any block, so each names its document and paragraph again.
            texts, tokens, document = [], 0, None
        if excerpt.document not in (None, document):
            texts.append(f"{NEW_DOCUMENT}{excerpt.document}\n")
        texts.append(excerpt.text)
        tokens += excerpt.tokens
        file, document = excerpt.file, excerpt.document
    if texts:
        yield "".join(texts), tokens
