"""Put one passage through the filters, and count what each of them drops.

A sentence has one of three fates. It is kept, and the models learn from it. It is dropped but
stays searchable, as a short sentence does. Or it is left out of searches too, as garbled text is.
"""

from functools import partial
from typing import NamedTuple

from dmhr.core.garbled import is_garbled, may_be_garbled
from dmhr.corpus.documents import Passage
from dmhr.corpus.drops import Drops, escaped
from dmhr.corpus.filters import Filters, serbian_words, traits_of
from dmhr.corpus.language import other_language
from dmhr.corpus.tokenise import Tokenised, split_text, split_tokenised, split_vertical

_SPLITTERS = {"tokenised": split_tokenised, "vertical": split_vertical}
_LANGUAGE_FILTERS = ("serbian", "other_language")
_EXAMPLE_TOKENS = 150  # enough to fill an example
_EXAMPLE_SERBIAN_WORDS = 5


class PlacedSentence(NamedTuple):
    paragraph: int  # its place in the passage
    sentence: Tokenised
    number: int  # among all sentences of the passage, from 0
    dropped_by: str = ""  # the filter that keeps it from the models


class JudgedPassage(NamedTuple):
    searchable: list[PlacedSentence]  # kept for the models, or only for searching
    sentences_read: int

    @property
    def kept(self) -> list[PlacedSentence]:
        return [placed for placed in self.searchable if not placed.dropped_by]


def filter_passage(passage: Passage, filters: Filters, drops: Drops) -> JudgedPassage:
    drops.add("read", passage.documents_started)
    legible, sentences_read = _legible_sentences(passage, filters, drops)
    sentences = [placed.sentence for placed in legible]
    traits = [traits_of(sentence.forms) for sentence in sentences]
    is_document = passage.document is not None and not passage.paragraphs[0].alone
    text = partial(_text, sentences)
    reason = None
    if is_document and sentences:
        reason = filters.judge_document(passage.url, traits, passage.first > 0, text)
    if not reason:
        return JudgedPassage(_judged(legible, traits, passage, filters, drops), sentences_read)

    _drop_document(drops, reason, passage, sentences)
    # An English document, say, is dropped for having no diacritics before its language is asked.
    language = reason if reason in _LANGUAGE_FILTERS else filters.judge_language(traits, text)
    if language:
        drops.leave_out(language, passage.documents_started, len(sentences), _tokens(legible))
        return JudgedPassage([], sentences_read)
    return JudgedPassage([placed._replace(dropped_by=reason) for placed in legible], sentences_read)


def _judged(
    legible: list[PlacedSentence],
    traits: list[str],
    passage: Passage,
    filters: Filters,
    drops: Drops,
) -> list[PlacedSentence]:
    """The searchable sentences of a passage that has passed the filters of documents."""
    searchable, kept = [], []
    for placed, its_traits in zip(legible, traits, strict=True):
        if reason := filters.judge_sentence(its_traits):
            _drop_sentence(drops, reason, placed.sentence)
            if _is_repeated(placed.sentence, passage.seen):
                drops.leave_out("repeated_sentence", 0, 1, len(placed.sentence.forms))
            else:
                searchable.append(placed._replace(dropped_by=reason))
        elif _is_repeated(placed.sentence, passage.seen):
            _leave_out_sentence(drops, "repeated_sentence", placed.sentence)
        else:
            searchable.append(placed)
            kept.append(placed)
    outcome = "kept" if kept else "nothing_left"
    drops.add(outcome, passage.documents_started, len(kept), _tokens(kept))
    return searchable


def _legible_sentences(
    passage: Passage, filters: Filters, drops: Drops
) -> tuple[list[PlacedSentence], int]:
    """Those within the size limits, and neither garbled nor marked as foreign by the source.

    Also returns how many sentences there are in all.
    """
    split = _SPLITTERS.get(passage.format, split_text)
    legible = []
    number = 0
    for place, paragraph in enumerate(passage.paragraphs):
        suspect = filters.is_on("garbled") and may_be_garbled(paragraph.text)
        for sentence in split(paragraph.text):
            drops.add("read", sentences=1, tokens=len(sentence.forms))
            if reason := filters.over_limit(sentence.forms):
                _leave_out_sentence(drops, reason, sentence)
            elif suspect and is_garbled(sentence.written()):
                _leave_out_sentence(drops, "garbled", sentence)
            elif paragraph.foreign and filters.is_on("other_language"):
                _leave_out_sentence(drops, "other_language", sentence)
            else:
                legible.append(PlacedSentence(place, sentence, number))
            number += 1
    return legible, number


def _tokens(sentences: list[PlacedSentence]) -> int:
    return sum(len(placed.sentence.forms) for placed in sentences)


def _text(sentences: list[Tokenised]) -> str:
    return " ".join(sentence.written() for sentence in sentences)


def _is_repeated(sentence: Tokenised, seen: set[int] | None) -> bool:
    """Also adds the sentence to those seen. Without such a set, repeats are not sought."""
    if seen is None:
        return False
    key = hash(tuple(sentence.forms))
    repeated = key in seen
    seen.add(key)
    return repeated


def _drop_sentence(drops: Drops, reason: str, sentence: Tokenised) -> None:
    drops.add(reason, sentences=1, tokens=len(sentence.forms))
    drops.example(reason, " ".join(sentence.forms[:_EXAMPLE_TOKENS]))


def _leave_out_sentence(drops: Drops, reason: str, sentence: Tokenised) -> None:
    _drop_sentence(drops, reason, sentence)
    drops.leave_out(reason, sentences=1, tokens=len(sentence.forms))


def _drop_document(drops: Drops, reason: str, passage: Passage, sentences: list[Tokenised]) -> None:
    forms = [form for sentence in sentences for form in sentence.forms]
    drops.add(reason, passage.documents_started, len(sentences), len(forms))
    example = f"{escaped(passage.url)} {' '.join(forms[:_EXAMPLE_TOKENS])}"
    evidence = None
    if reason == "serbian":
        evidence = ", ".join(serbian_words(forms)[:_EXAMPLE_SERBIAN_WORDS])
    elif reason == "other_language":
        evidence = other_language(_text(sentences))
    drops.example(reason, f"[{evidence}] {example}" if evidence else example)
