"""Finding the words that a pretrained model does not know, and only guesses from their letters."""

import numpy as np

from dmhr.models.anchors import WordClass, best_anchors
from dmhr.models.lookalikes import likeness

_NEAREST = 10
_LEAST_TRUST = 0.1


def trust_in(part: np.ndarray, others: np.ndarray, words: WordClass, enough: float) -> np.ndarray:
    """For each word, up to 1: how far the `others` bear out its neighbours in the `part`.

    Look-alikes do not count, since two models that both go by spelling agree on those. A word is
    fully trusted from `enough` times the anchors' median agreement on.
    """
    lemmas, anchor_count = words.lemmas, words.anchor_count
    anchors, anchor_lemmas = part[:anchor_count], lemmas[:anchor_count]

    def cosines_unless_alike(block: slice) -> np.ndarray:
        cosines = part[block] @ anchors.T
        cosines[likeness(lemmas[block], anchor_lemmas) > 0] = -1
        return cosines

    nearest = best_anchors(cosines_unless_alike, len(part), anchor_count, _NEAREST)
    agreement = nearest.cosines(others).mean(axis=1)
    usual = np.median(agreement[:anchor_count])
    if usual <= 0:  # too few words to tell
        return np.ones_like(agreement)
    return (agreement / (enough * usual)).clip(_LEAST_TRUST, 1)
