"""Distractors that look like the target, which show whether a model takes spelling for meaning."""

from collections.abc import Callable, Collection

import numpy as np
from rapidfuzz.distance import JaroWinkler
from rapidfuzz.process import cdist

from dmhr.core.text import lemma_of
from dmhr.questions.distractors import DISTRACTORS

_TARGETS_AT_ONCE = 256


def lookalikes_of(
    targets: list[str], words: list[str], synonyms_of: Callable[[str], Collection[str]]
) -> dict[str, list[str]]:
    """Each target's three nearest words by Jaro-Winkler, other than itself and its synonyms.

    Of equally near words, the earlier in `words` is taken. There are fewer only if words run out.
    """
    lemmas = [lemma_of(word) for word in words]
    lookalikes = {}
    for start in range(0, len(targets), _TARGETS_AT_ONCE):
        some = targets[start : start + _TARGETS_AT_ONCE]
        similarities = cdist(list(map(lemma_of, some)), lemmas, scorer=JaroWinkler.similarity)
        for target, similarity in zip(some, similarities, strict=True):
            barred = {target, *synonyms_of(target)}
            nearest = _highest(similarity, DISTRACTORS + len(barred))
            allowed = [words[column] for column in nearest if words[column] not in barred]
            lookalikes[target] = allowed[:DISTRACTORS]
    return lookalikes


def _highest(values: np.ndarray, wanted: int) -> np.ndarray:
    """Their places, highest first, and the earlier first among equals."""
    lowest = np.partition(values, -wanted)[-wanted] if wanted < len(values) else -np.inf
    places = np.flatnonzero(values >= lowest)
    return places[np.argsort(-values[places], kind="stable")[:wanted]]
