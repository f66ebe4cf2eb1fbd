"""Word vectors for CLASSLA's tagger and parser.

CLASSLA cannot consult a Croatian lexicon while tagging, but it does read a vector for each
word. So a vector is the word's fastText vector followed by the tags that the lexicon allows.
"""

from collections import defaultdict
from collections.abc import Container
from typing import Any

import numpy as np
from gensim.models import FastText
from scipy import sparse

from dmhr.annotate.lexicon import LexiconRow
from dmhr.annotate.msd import features_of

# A rarer word's vector is made of its character n-grams alone.
MIN_COUNT = 2
TAG_DIMENSIONS = 80
LONGEST_SUFFIX = 5
MIN_SUFFIX_FORMS = 5


def word_vectors(
    lines: list[list[str]], lexicon: list[LexiconRow], settings: dict[str, Any]
) -> tuple[list[str], np.ndarray]:
    seen = {word for line in lines for word in line}
    tags = defaultdict(set)
    for form, _, msd in lexicon:
        tags[form.lower()].add(msd)
    words = sorted(seen | set(tags))
    parts = [_fasttext(lines, words, settings)]
    if tags:
        parts.append(tag_vectors(words, tags, seen))
    return words, np.hstack(parts).astype(np.float16)


def _fasttext(lines: list[list[str]], words: list[str], settings: dict[str, Any]) -> np.ndarray:
    # A narrow window groups words by syntax more than by topic.
    model = FastText(
        lines,
        sg=1,
        window=2,
        vector_size=settings["dimensions"],
        epochs=settings["epochs"],
        alpha=0.05,
        min_count=MIN_COUNT,
        min_n=3,
        max_n=5,
        bucket=300_000,
        seed=settings["seed"],
        workers=1,
    )
    vectors = model.wv[words]
    vectors -= model.wv.vectors.mean(0)
    return vectors / np.sqrt((vectors**2).mean(1, keepdims=True) + 1e-12)


def tag_vectors(words: list[str], tags: dict[str, set[str]], seen: Container[str]) -> np.ndarray:
    """A word outside the lexicon gets the mean for its ending, and a last column that says so."""
    classes = sorted({tuple(sorted(msds)) for msds in tags.values()})
    class_vectors = dict(zip(classes, _principal_components(classes), strict=True))
    listed = {form: class_vectors[tuple(sorted(msds))] for form, msds in tags.items()}
    by_suffix = defaultdict(list)
    # Most of a lexicon is forms that nobody writes, which would skew the means.
    for form in filter(seen.__contains__, listed):
        for length in range(1, min(LONGEST_SUFFIX + 1, len(form))):
            by_suffix[form[-length:]].append(listed[form])
    means = {
        s: np.mean(found, 0) for s, found in by_suffix.items() if len(found) >= MIN_SUFFIX_FORMS
    }
    vectors = np.zeros((len(words), len(class_vectors[classes[0]]) + 1), np.float32)
    for row, word in zip(vectors, words, strict=True):
        if word in listed:
            row[:-1] = listed[word]
        else:
            suffixes = (word[-length:] for length in range(LONGEST_SUFFIX, 0, -1))
            row[:-1], row[-1] = next((means[s] for s in suffixes if s in means), 0), 3
    return vectors


def _principal_components(classes: list[tuple[str, ...]]) -> np.ndarray:
    """Compress, for each set of MSDs, which tags, types and feature values are in it."""
    columns: dict[str, int] = {}
    cells = []
    for row, msds in enumerate(classes):
        parts = {part for msd in msds for part in (msd, msd[0], msd[:2], features_of(msd))}
        parts |= {msd[0] + value for msd in msds for value in features_of(msd).split("|")}
        cells += [(row, columns.setdefault(part, len(columns))) for part in sorted(parts)]
    matrix = sparse.coo_array((np.ones(len(cells)), tuple(np.transpose(cells)))).toarray()
    matrix /= np.linalg.norm(matrix, axis=1, keepdims=True)
    left, values, _ = np.linalg.svd(matrix, full_matrices=False)
    # Half-whitened, so that the small distinctions are not drowned by the part of speech.
    vectors = left[:, :TAG_DIMENSIONS] * np.sqrt(values[:TAG_DIMENSIONS])
    return (vectors / np.sqrt((vectors**2).mean())).astype(np.float32)
