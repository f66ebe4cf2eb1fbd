"""Word vectors for CLASSLA's tagger and parser.

CLASSLA cannot consult a Croatian lexicon while tagging, but it does read a vector for each
word. So a vector is the word's fastText vector followed by the tags that the lexicon allows.
"""

from collections import defaultdict
from collections.abc import Container

import numpy as np
from gensim.models import FastText

from dmhr.annotate.lexicon import LexiconRow
from dmhr.annotate.msd import features_of
from dmhr.config.annotators import VectorSettings

# A rarer word's vector is made of its character n-grams alone.
MIN_COUNT = 2
TAG_DIMENSIONS = 80
LONGEST_SUFFIX = 5
MIN_SUFFIX_FORMS = 5
_UNLISTED_MARK = 3  # in the last column; the others are about 1 in size


def word_vectors(
    lines: list[list[str]], lexicon: list[LexiconRow], settings: VectorSettings, seed: int
) -> tuple[list[str], np.ndarray]:
    seen = {word for line in lines for word in line}
    tags = defaultdict(set)
    for form, _, msd in lexicon:
        tags[form.lower()].add(msd)
    words = sorted(seen | set(tags))
    parts = [_fasttext(lines, words, settings, seed)]
    if tags:
        parts.append(tag_vectors(words, tags, seen))
    return words, np.hstack(parts).astype(np.float16)


def _fasttext(
    lines: list[list[str]], words: list[str], settings: VectorSettings, seed: int
) -> np.ndarray:
    # A narrow window groups words by syntax more than by topic.
    model = FastText(
        lines,
        sg=1,
        window=2,
        vector_size=settings.dimensions,
        epochs=settings.epochs,
        alpha=0.05,
        min_count=MIN_COUNT,
        min_n=3,
        max_n=5,
        bucket=300_000,
        seed=seed,
        workers=1,
    )
    vectors = model.wv[words]
    vectors -= model.wv.vectors.mean(0)
    return vectors / np.sqrt((vectors**2).mean(1, keepdims=True) + 1e-12)


def tag_vectors(words: list[str], tags: dict[str, set[str]], seen: Container[str]) -> np.ndarray:
    """A word outside the lexicon gets the mean for its ending, and a last column that says so."""
    tag_set_of_form = {form: tuple(sorted(msds)) for form, msds in tags.items()}
    tag_sets = sorted(set(tag_set_of_form.values()))
    components = _principal_components(tag_sets)
    vector_of_tag_set = dict(zip(tag_sets, components, strict=True))
    listed = {form: vector_of_tag_set[tag_set] for form, tag_set in tag_set_of_form.items()}
    # Most of a lexicon is forms that nobody writes, which would skew the means.
    suffix_means = _suffix_means({form: listed[form] for form in listed if form in seen})

    vectors = np.zeros((len(words), components.shape[1] + 1), np.float32)
    for vector, word in zip(vectors, words, strict=True):
        if word in listed:
            vector[:-1] = listed[word]
            continue
        vector[-1] = _UNLISTED_MARK
        for length in range(LONGEST_SUFFIX, 0, -1):
            if word[-length:] in suffix_means:
                vector[:-1] = suffix_means[word[-length:]]
                break
    return vectors


def _suffix_means(vector_of_form: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The mean vector of the forms with each suffix, if they are enough."""
    by_suffix = defaultdict(list)
    for form, vector in vector_of_form.items():
        for length in range(1, min(LONGEST_SUFFIX + 1, len(form))):
            by_suffix[form[-length:]].append(vector)
    return {
        suffix: np.mean(vectors, 0)
        for suffix, vectors in by_suffix.items()
        if len(vectors) >= MIN_SUFFIX_FORMS
    }


def _principal_components(tag_sets: list[tuple[str, ...]]) -> np.ndarray:
    """Compress, for each set of MSDs, which tags, types and feature values are in it."""
    column_of: dict[str, int] = {}
    rows, columns = [], []
    for row, msds in enumerate(tag_sets):
        for name in sorted(_properties(msds)):
            rows.append(row)
            columns.append(column_of.setdefault(name, len(column_of)))
    matrix = np.zeros((len(tag_sets), len(column_of)))
    matrix[rows, columns] = 1
    matrix /= np.linalg.norm(matrix, axis=1, keepdims=True)
    left_vectors, singular_values, _ = np.linalg.svd(matrix, full_matrices=False)
    # Half-whitened, so that the small distinctions are not drowned by the part of speech.
    vectors = left_vectors[:, :TAG_DIMENSIONS] * np.sqrt(singular_values[:TAG_DIMENSIONS])
    return (vectors / np.sqrt((vectors**2).mean())).astype(np.float32)


def _properties(msds: tuple[str, ...]) -> set[str]:
    properties = set()
    for msd in msds:
        pos, features = msd[0], features_of(msd)
        properties |= {msd, pos, msd[:2], features}
        properties |= {pos + feature for feature in features.split("|")}
    return properties
