"""Words as a sentence-transformers encoder sees them, each encoded once for all experiments."""

import uuid
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from dmhr.core.progress import Progress, log
from dmhr.core.storage import Stored, writing
from dmhr.errors import InputError, Unavailable

_KIND = "table of encodings"
_BATCH_TOKENS = 2048
_SAVED_TOGETHER = 20_000  # so that a stopped job loses little
INSTALL = "in the clone, run `./run pip install -e '.[pretrained]'`, or add `--sdm conda`"


def encodings(
    texts: list[str], model: str, revision: str | None, cache: Path, threads: int = 1
) -> np.ndarray:
    """A row for each text. `cache` is a folder for this encoder alone."""
    known: dict[str, np.ndarray] = {}
    for folder in sorted(cache.glob("[!.]*")):
        stored = Stored(folder, _KIND)
        known.update(zip(stored.strings("texts"), stored.array("vectors"), strict=True))
    missing = sorted(set(texts) - set(known))
    log.info("%d texts to encode, %d reused", len(missing), len(set(texts)) - len(missing))
    if missing:
        encoder = load_encoder(model, revision, threads)
        progress = Progress("Encoding", "words", len(missing))
        for start in range(0, len(missing), _SAVED_TOGETHER):
            batch = missing[start : start + _SAVED_TOGETHER]
            vectors = encode(encoder, batch, progress).astype(np.float16)
            # Several jobs may add to the cache at once.
            with writing(cache / uuid.uuid4().hex, _KIND) as out:
                out.strings("texts", batch)
                out.array("vectors", vectors)
            known.update(zip(batch, vectors, strict=True))
    return np.array([known[text] for text in texts], np.float32)


def require_library() -> None:
    if not find_spec("sentence_transformers"):
        raise Unavailable(f"it needs the extra `pretrained`: {INSTALL}")


def load_encoder(model: str, revision: str | None, threads: int) -> Any:
    import torch
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(threads)
    try:
        encoder = SentenceTransformer(model, revision=revision, device="cpu")
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot load the encoder {model}: {error}\nWithout a network, save it on another "
            "machine and name that `folder`, or take the model out of `models`"
        ) from error
    # Half-width numbers are several times as fast only where the processor has them.
    has_bfloat16 = torch.cpu._is_avx512_bf16_supported()
    return encoder.to(torch.bfloat16) if has_bfloat16 else encoder


def encode(encoder: Any, texts: list[str], progress: Progress) -> np.ndarray:
    """Texts of one length in tokens go together, so that no work is spent on padding."""
    lengths = [len(ids) for ids in encoder.tokenizer(texts)["input_ids"]]
    by_length = np.argsort(lengths, kind="stable").tolist()
    pieces = []
    for length, rows in groupby(by_length, lambda row: lengths[row]):
        group = [texts[row] for row in rows]
        batch_size = max(_BATCH_TOKENS // length, 1)
        vectors = encoder.encode(group, batch_size=batch_size, convert_to_tensor=True)
        pieces.append(vectors.float().numpy())
        progress.advance(len(group))
    return np.vstack(pieces)[np.argsort(by_length)]
