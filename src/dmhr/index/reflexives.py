"""A model of verbs in which `predati se` and `predati` are two words."""

import numpy as np
import pyarrow.compute as pc
import scipy.sparse as sp

from dmhr.core import spill
from dmhr.core.progress import tracked
from dmhr.core.text import is_reflexive, plain_verb
from dmhr.errors import Unavailable
from dmhr.index.reader import Index
from dmhr.models.model import Model
from dmhr.models.vectors import centred, unit
from dmhr.models.weighting import ppmi

_MOST_PLACES, _MOST_VERBS, _DIMENSIONS = 3000, 20_000, 150
_ALL_PLACES = 1_500_000  # read for all verbs together, which bounds the memory
MOSTLY = 3
_WINDOW = np.array([-3, -2, -1, 1, 2, 3])
# Of the similarity. The rest is that of the two verbs without their `se`, in the default model.
_SHARE_OF_USE = 0.6


def verb_model(index: Index, base: Model | None, min_count: int, seed: int) -> Model:
    verbs = np.flatnonzero(pc.ends_with(index.words, "_V").to_numpy(zero_copy_only=False))
    verbs = verbs[index.counts[verbs] >= min_count]
    verbs = verbs[np.argsort(-index.counts[verbs], kind="stable")[:_MOST_VERBS]]
    named = sorted(zip(index.words.take(verbs).to_pylist(), verbs.tolist(), strict=True))
    counts = {word: index.counts[number] for word, number in named}
    # A few plain uses beside many reflexive ones are those whose `se` the parser missed.
    named = [
        (word, number)
        for word, number in named
        if counts.get(f"{word[:-2]} se_V", 0) <= MOSTLY * counts[word]
    ]
    words = [word for word, _ in named]
    if len(words) < 10 or not any(is_reflexive(word) for word in words):
        raise Unavailable("the corpus has too few parsed reflexive verbs")
    vectors = _by_use(index, [number for _, number in named], seed) * _SHARE_OF_USE**0.5
    if base is not None:
        known = centred(base.vectors_of(map(plain_verb, words)))
        vectors = np.hstack([vectors, known * (1 - _SHARE_OF_USE) ** 0.5])
    return Model.of(words, vectors)


def _by_use(index: Index, verbs: list[int], seed: int) -> np.ndarray:
    """From each verb's collocations, its relations, and the words around it."""
    from scipy.sparse.linalg import svds  # not at the top, where every look-up would wait for it

    keys: list[np.ndarray] = []
    counts: list[np.ndarray] = []
    most = _MOST_PLACES
    while np.minimum(index.counts[verbs], most).sum() > _ALL_PLACES:
        most = most * 9 // 10
    steps = index.counts[verbs] // most + 1
    windows = _windows(
        index, [index.places(verb)[::step] for verb, step in zip(verbs, steps, strict=True)]
    )
    for verb, step, near in zip(
        tracked(verbs, "Gathering contexts", "verbs"), steps, windows, strict=True
    ):
        relations, collocate, count = index.collocations(verb)
        ends = np.cumsum(count, dtype=np.int64)
        rows = np.searchsorted(ends, np.arange(0, count.sum(), step, dtype=np.int64), "right")
        relation = (index.same_name[relations[rows]] + 1) << 32
        contexts = np.concatenate([relation | collocate[rows], relation | 0xFFFFFFFF, near.ravel()])
        distinct, times = np.unique(contexts, return_counts=True)
        keys.append(distinct)
        counts.append(times)
    rows = np.repeat(np.arange(len(verbs)), list(map(len, keys)))
    columns = np.unique(np.concatenate(keys), return_inverse=True)[1]
    joint = np.concatenate(counts).astype(float)
    smoothed = np.bincount(columns, joint) ** 0.75
    weights = ppmi(joint, np.bincount(rows, joint)[rows], (smoothed / smoothed.sum())[columns], 1)
    weights *= np.bincount(columns)[columns] > 1
    weights /= np.sqrt(np.maximum(np.bincount(rows, weights**2), 1e-9))[rows]
    matrix = sp.csr_array((weights, (rows, columns)))
    start = np.random.default_rng(seed).random(min(matrix.shape))
    left, values, _ = svds(matrix, min(_DIMENSIONS, min(matrix.shape) // 2), v0=start)
    return centred(unit(left * np.sqrt(values)))


def _windows(index: Index, places: list[np.ndarray]) -> list[np.ndarray]:
    """The words around each verb's places, read in the corpus's order to keep little mapped."""
    joined = np.concatenate(places, dtype=np.int64)
    near = np.empty((len(joined), len(_WINDOW)), np.int32)
    for rows in np.array_split(np.argsort(joined), len(index.token) // spill.STEP + 1):
        near[rows] = index.word_at(np.clip(joined[rows, None] + _WINDOW, 0, len(index.token) - 1))
        spill.release_pages()
    return np.split(near, np.cumsum(list(map(len, places)))[:-1])
