"""LaBSE in 8 bits, run by CTranslate2 on a GPU if one works, and else on the CPU."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from dmhr.config.fingerprints import digest
from dmhr.core.files import StrPath
from dmhr.core.machine import processor_kind
from dmhr.core.progress import Progress, log
from dmhr.core.storage import Stored
from dmhr.models.encoders.batches import batches_of_one_length, in_first_order
from dmhr.models.vectors import unit

KIND = "converted encoder"
TOKENIZER_FILE = "tokenizer.json"
_MOST_TOKENS_OF_TEXT = 256  # as LaBSE's makers set it
_BATCH_TOKENS_ON_CPU = 512
_BATCH_TOKENS_ON_GPU = 16_384


class Labse:
    """`folder` is what `fetch.py` stored. If that is a skip, `Unavailable` gives its reason."""

    def __init__(self, folder: StrPath, threads: int = 1) -> None:
        self._stored = Stored(folder, KIND)
        self._threads = threads
        self._on_gpu = self._network_on_gpu()

    @property
    def identity(self) -> str:
        # Processors round differently, and 8 bits make much of a small difference.
        arithmetic = f"cuda-{self._on_gpu.compute_type}" if self._on_gpu else processor_kind()
        return f"LaBSE-int8-{arithmetic}-{digest([self._stored.files, ctranslate2.__version__], 8)}"

    def encode(self, texts: list[str], progress: Progress) -> np.ndarray:
        tokens = [encoding.ids for encoding in self._tokenizer.encode_batch_fast(texts)]
        batch_tokens = _BATCH_TOKENS_ON_GPU if self._on_gpu else _BATCH_TOKENS_ON_CPU
        batches = batches_of_one_length(list(map(len, tokens)), batch_tokens)
        tokens_of_batches = ([tokens[number] for number in batch] for batch in batches)
        forward = partial(_forward, self._on_gpu or self._on_cpu)
        vectors = []
        with ThreadPoolExecutor(self._threads) as pool:
            for batch_vectors in pool.map(forward, tokens_of_batches):
                vectors.append(batch_vectors)
                progress.advance(len(batch_vectors))
        return unit(in_first_order(batches, vectors))

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        tokenizer = Tokenizer.from_file(str(self._stored.folder / TOKENIZER_FILE))
        tokenizer.enable_truncation(_MOST_TOKENS_OF_TEXT)
        return tokenizer

    @cached_property
    def _on_cpu(self) -> ctranslate2.Encoder:
        """Each thread takes whole batches, so none waits for another on a busy machine."""
        return ctranslate2.Encoder(
            str(self._stored.folder),
            compute_type="int8",
            inter_threads=self._threads,
            intra_threads=1,
        )

    def _network_on_gpu(self) -> ctranslate2.Encoder | None:
        if not ctranslate2.get_cuda_device_count():
            return None
        try:
            network = ctranslate2.Encoder(str(self._stored.folder), "cuda", compute_type="auto")
            # CUDA's libraries are looked for only now. A full batch also shows if memory suffices.
            longest_texts = _BATCH_TOKENS_ON_GPU // _MOST_TOKENS_OF_TEXT
            _forward(network, [[0] * _MOST_TOKENS_OF_TEXT] * longest_texts)
        except (RuntimeError, ValueError) as error:
            log.warning("LaBSE runs on the CPU, since the GPU cannot be used: %s", error)
            return None
        return network


def _forward(network: ctranslate2.Encoder, tokens: list[list[int]]) -> np.ndarray:
    pooled = network.forward_batch(tokens).pooler_output
    return np.array(pooled.to(ctranslate2.DataType.float32).to_device(ctranslate2.Device.cpu))
