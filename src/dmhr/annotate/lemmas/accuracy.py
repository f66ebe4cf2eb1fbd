"""How many lemmas of content words are right, before and after they are chosen."""

from typing import NamedTuple

import pandas as pd

from dmhr.annotate.conllu import LEMMA, XPOS, Sentence
from dmhr.annotate.lemmas.adjectives import definite_spellings

_SCORED_TAGS = ("Nc", "A", "Vm")  # common nouns, adjectives and main verbs


class _LemmaScore(NamedTuple):
    lemmas: str  # whose they are
    n: int
    accuracy: float | None
    unseen: int  # distinct lemmas that no word of the gold has


def lemma_table(gold: list[Sentence], versions: dict[str, list[Sentence]]) -> pd.DataFrame:
    """A row for each named version of the gold's sentences. Case is ignored."""
    gold_rows = _rows_of(gold)
    scores = [_score(name, gold_rows, _rows_of(version)) for name, version in versions.items()]
    return pd.DataFrame(scores, columns=_LemmaScore._fields)


def _score(name: str, gold_rows: list[list[str]], rows: list[list[str]]) -> _LemmaScore:
    scored = right = 0
    predicted_lemmas = set()
    for gold_row, row in zip(gold_rows, rows, strict=True):
        if gold_row[XPOS].startswith(_SCORED_TAGS):
            scored += 1
            predicted_lemmas.add(row[LEMMA].lower())
            if _same(row[LEMMA].lower(), gold_row[LEMMA].lower(), gold_row[XPOS]):
                right += 1
    gold_lemmas = {row[LEMMA].lower() for row in gold_rows}
    accuracy = 100 * right / scored if scored else None
    return _LemmaScore(name, scored, accuracy, len(predicted_lemmas - gold_lemmas))


def _same(lemma: str, gold_lemma: str, gold_tag: str) -> bool:
    """An adjective's two spellings are one lemma, since the gold has both."""
    if lemma == gold_lemma:
        return True
    return gold_tag.startswith("A") and (
        lemma in definite_spellings(gold_lemma) or gold_lemma in definite_spellings(lemma)
    )


def _rows_of(sentences: list[Sentence]) -> list[list[str]]:
    return [row for sentence in sentences for row in sentence.rows]
