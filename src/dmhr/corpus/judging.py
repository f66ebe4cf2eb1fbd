"""Put one passage through the filters, and count what each of them drops."""

from typing import NamedTuple

from dmhr.core.garbled import is_garbled, may_be_garbled
from dmhr.corpus.documents import Passage
from dmhr.corpus.drops import Drops, escaped
from dmhr.corpus.filters import Filters, serbian_words, traits_of
from dmhr.corpus.language import other_language
from dmhr.corpus.tokenise import Tokenised, split_text, split_tokenised, split_vertical

_SPLITTERS = {"tokenised": split_tokenised, "vertical": split_vertical}
_EXAMPLE_TOKENS = 150  # enough to fill an example
_EXAMPLE_SERBIAN_WORDS = 5


class PlacedSentence(NamedTuple):
    paragraph: int  # its place in the passage
    sentence: Tokenised


def filter_passage(passage: Passage, filters: Filters, drops: Drops) -> list[PlacedSentence]:
    """The kept sentences."""
    drops.add("read", passage.documents_started)
    legible = _legible_sentences(passage, filters, drops)
    sentences = [placed.sentence for placed in legible]
    traits = [traits_of(sentence.forms) for sentence in sentences]
    is_document = passage.document is not None and not passage.paragraphs[0].alone
    if is_document and sentences:
        reason = filters.judge_document(
            passage.url, traits, continued=passage.first > 0, text=lambda: _text(sentences)
        )
        if reason:
            _drop_document(drops, reason, passage, sentences)
            return []
    kept = []
    for placed, its_traits in zip(legible, traits, strict=True):
        if reason := filters.judge_sentence(its_traits):
            _drop_sentence(drops, reason, placed.sentence)
        elif passage.seen is not None and _is_repeated(placed.sentence, passage.seen):
            _drop_sentence(drops, "repeated_sentence", placed.sentence)
        else:
            kept.append(placed)
    tokens = sum(len(placed.sentence.forms) for placed in kept)
    drops.add("kept" if kept else "nothing_left", passage.documents_started, len(kept), tokens)
    return kept


def _legible_sentences(passage: Passage, filters: Filters, drops: Drops) -> list[PlacedSentence]:
    """Those within the size limits, and neither garbled nor marked as foreign by the source."""
    split = _SPLITTERS.get(passage.format, split_text)
    legible = []
    for place, paragraph in enumerate(passage.paragraphs):
        suspect = filters.is_on("garbled") and may_be_garbled(paragraph.text)
        for sentence in split(paragraph.text):
            drops.add("read", sentences=1, tokens=len(sentence.forms))
            if reason := filters.over_limit(sentence.forms):
                _drop_sentence(drops, reason, sentence)
            elif suspect and is_garbled(sentence.written()):
                _drop_sentence(drops, "garbled", sentence)
            elif paragraph.foreign and filters.is_on("other_language"):
                _drop_sentence(drops, "other_language", sentence)
            else:
                legible.append(PlacedSentence(place, sentence))
    return legible


def _text(sentences: list[Tokenised]) -> str:
    return " ".join(sentence.written() for sentence in sentences)


def _is_repeated(sentence: Tokenised, seen: set[int]) -> bool:
    """Also adds the sentence to those seen."""
    key = hash(tuple(sentence.forms))
    repeated = key in seen
    seen.add(key)
    return repeated


def _drop_sentence(drops: Drops, reason: str, sentence: Tokenised) -> None:
    drops.add(reason, sentences=1, tokens=len(sentence.forms))
    drops.example(reason, " ".join(sentence.forms[:_EXAMPLE_TOKENS]))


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
