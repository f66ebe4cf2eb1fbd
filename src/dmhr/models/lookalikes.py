"""Taking out of the vectors the similarity that words owe to being spelled alike.

Pretrained models read words in pieces, so they put `gorak` beside `gord`. docs/method.md has the
formulas.
"""

from collections import defaultdict

import numpy as np
from rapidfuzz.distance import Indel, Prefix
from rapidfuzz.process import cdist
from scipy.linalg import lapack

from dmhr.models.anchors import WordClass, best_anchors
from dmhr.models.vectors import unit

# Unrelated lemmas of one part of speech share up to about this much of their letters, and of
# their beginnings.
_CHANCE_OVERLAP, _CHANCE_BEGINNING = 0.55, 0.45
# Spelling alone may explain a cosine up to the first, and cannot explain one above the second.
_DOUBTFUL_COSINE, _SURE_COSINE = 0.3, 0.6
# The part of the discount that even a sure pair gets. A noun's or adjective's close look-alike is
# mostly a derivative with another meaning, but a verb's is mostly its other aspect.
_SURE_SHARE = 0.35
_LOOKALIKES = 20
# A word's pairs are all corrected at once and overlap, so whole steps would overshoot.
_STEPS, _STEP_SIZE = 4, 0.3
# In units of the mean variance. Without it, the directions of mere noise would take the push.
_RIDGE = 3


def likeness(lemmas: list[str], others: list[str]) -> np.ndarray:
    """From 0 to 1: the overlap of letters beyond chance, or the share of a common beginning."""
    alike = cdist(lemmas, others, scorer=Indel.normalized_similarity)
    alike -= _CHANCE_OVERLAP
    alike /= 1 - _CHANCE_OVERLAP
    alike.clip(0, out=alike)
    # Only lemmas with the same first letter have a common beginning.
    columns_by_letter = _by_first_letter(others)
    for letter, rows in _by_first_letter(lemmas).items():
        if columns := columns_by_letter.get(letter):
            ours, theirs = [lemmas[row] for row in rows], [others[column] for column in columns]
            beginning = cdist(ours, theirs, scorer=Prefix.normalized_similarity)
            beginning[beginning < _CHANCE_BEGINNING] = 0
            pairs = np.ix_(rows, columns)
            alike[pairs] = np.maximum(alike[pairs], beginning)
    return alike


def _by_first_letter(lemmas: list[str]) -> dict[str, list[int]]:
    places = defaultdict(list)
    for place, lemma in enumerate(lemmas):
        places[lemma[:1]].append(place)
    return places


def discounts(cosines: np.ndarray, alike: np.ndarray, pos: str, strength: float) -> np.ndarray:
    """How much each cosine should fall. Spelling is no sign of opposition, so none goes below 0."""
    doubt = ((_SURE_COSINE - cosines) / (_SURE_COSINE - _DOUBTFUL_COSINE)).clip(0, 1)
    sure_share = 0 if pos == "V" else _SURE_SHARE
    share = sure_share + (1 - _SURE_SHARE) * doubt
    return np.minimum(strength * alike * share, cosines).clip(0)


def without_spelling(vectors: np.ndarray, words: WordClass, strength: float) -> np.ndarray:
    """Each word is pushed from the anchors that look like it, until their cosines have fallen."""
    anchors, anchor_lemmas = vectors[: words.anchor_count], words.lemmas[: words.anchor_count]

    def discounts_of(block: slice) -> np.ndarray:
        alike = likeness(words.lemmas[block], anchor_lemmas)
        pairs = np.flatnonzero(alike > 0)  # few are alike at all
        cosines = (vectors[block] @ anchors.T).take(pairs)
        alike.put(pairs, discounts(cosines, alike.take(pairs), words.pos, strength))
        return alike

    lookalikes = best_anchors(discounts_of, len(vectors), len(anchors), _LOOKALIKES)
    cosines = lookalikes.cosines(vectors)
    goals = cosines - lookalikes.scores
    directions = _distinctive_directions(anchors)
    pushes, moved = np.zeros_like(goals), vectors
    for step in range(_STEPS):
        excess = (lookalikes.cosines(moved) if step else cosines) - goals
        pushes = np.where(lookalikes.scores > 0, pushes + _STEP_SIZE * excess, 0).clip(0)
        moved = unit(vectors - lookalikes.weighted_sums(pushes, directions))
    return moved


def _distinctive_directions(anchors: np.ndarray) -> np.ndarray:
    """For each anchor, a step that changes a cosine to it by 1, and those to the others little."""
    covariance = (anchors.T @ anchors).astype(np.float64)
    covariance /= covariance.diagonal().mean()
    # Inverting by Cholesky's factor takes a third of the work, and gives the upper triangle.
    factor, _ = lapack.dpotrf(covariance + _RIDGE * np.eye(len(covariance)))
    upper = lapack.dpotri(factor)[0].astype(np.float32)
    directions = anchors @ (upper + np.triu(upper, 1).T)
    return directions / np.einsum("ij,ij->i", directions, anchors)[:, None]
