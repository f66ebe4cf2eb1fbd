"""Each text is encoded once for all experiments of a folder."""

import uuid
from pathlib import Path
from typing import Protocol

import numpy as np

from dmhr.config.home import CACHE
from dmhr.core.progress import Progress, log
from dmhr.core.storage import Stored, writing

_KIND = "table of encodings"
_SAVED_TOGETHER = 10_000  # so that a stopped job loses little


class Encoder(Protocol):
    @property
    def identity(self) -> str:
        """A folder's name for all that decides the vectors: weights, precision and processor."""

    def encode(self, texts: list[str], progress: Progress) -> np.ndarray:
        """A row for each text."""


def encodings(encoder: Encoder, texts: list[str], prefix: str = "") -> np.ndarray:
    """A row for each text, with `prefix` before it. Only those that the cache lacks are encoded."""
    cache = Path(CACHE, "encodings", encoder.identity)
    # The cache has a text on each line.
    texts = [(prefix + text).replace("\n", " ") for text in texts]
    known: dict[str, np.ndarray] = {}
    wanted = set(texts)
    for folder in sorted(cache.glob("[!.]*")):
        stored = Stored(folder, _KIND)
        vectors = np.asarray(stored.array("vectors"))
        for row, text in enumerate(stored.strings("texts")):
            if text in wanted:
                known[text] = vectors[row]
    missing = sorted(wanted - known.keys())
    log.info("%d texts to encode, %d reused", len(missing), len(known))
    progress = Progress("Encoding", "texts", len(missing))
    for start in range(0, len(missing), _SAVED_TOGETHER):
        batch = missing[start : start + _SAVED_TOGETHER]
        vectors = encoder.encode(batch, progress).astype(np.float16)
        # Several jobs may add to the cache at once.
        with writing(cache / uuid.uuid4().hex, _KIND) as out:
            out.strings("texts", batch)
            out.array("vectors", vectors)
        known.update(zip(batch, vectors, strict=True))
    return np.array([known[text] for text in texts], np.float32)
