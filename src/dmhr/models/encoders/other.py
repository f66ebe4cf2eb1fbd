"""Any encoder but LaBSE, run by sentence-transformers, which the extra `pretrained` installs."""

from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from dmhr.core.machine import processor_kind
from dmhr.core.progress import Progress
from dmhr.errors import InputError, Unavailable
from dmhr.models.encoders.batches import batches_of_one_length, in_first_order

_BATCH_TOKENS = 2048
_INSTALL = "install dmhr again as `dmhr[pretrained]`, or add `--sdm conda`"


class OtherEncoder:
    """`model` is a name on Hugging Face, or a folder. `content` tells its versions apart."""

    def __init__(self, model: str, revision: str | None, content: str, threads: int = 1) -> None:
        if not find_spec("sentence_transformers"):
            raise Unavailable(f"it needs the extra `pretrained`: {_INSTALL}")
        import torch

        torch.set_num_threads(threads)
        self._model, self._revision, self._content = model, revision, content
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        # Half-width numbers are several times as fast only where the processor has them.
        has_bfloat16 = self._device == "cpu" and torch.cpu._is_avx512_bf16_supported()
        self._precision = "bfloat16" if has_bfloat16 else "float32"

    @property
    def identity(self) -> str:
        processor = processor_kind() if self._device == "cpu" else self._device
        return f"{Path(self._model).name}-{self._precision}-{processor}-{self._content}"

    def encode(self, texts: list[str], progress: Progress) -> np.ndarray:
        batches = batches_of_one_length(self._lengths(texts), _BATCH_TOKENS)
        vectors = []
        for batch in batches:
            batch_texts = [texts[number] for number in batch]
            tensor = self._network.encode(
                batch_texts, batch_size=len(batch), convert_to_tensor=True
            )
            vectors.append(tensor.float().cpu().numpy())
            progress.advance(len(batch))
        return in_first_order(batches, vectors)

    def _lengths(self, texts: list[str]) -> list[int]:
        tokenizer = self._network.tokenizer
        if not callable(tokenizer):  # static embeddings have a plainer one, and pad nothing
            return [1] * len(texts)
        return [len(tokens) for tokens in tokenizer(texts)["input_ids"]]

    @cached_property
    def _network(self) -> Any:
        import torch
        from sentence_transformers import SentenceTransformer

        try:
            network = SentenceTransformer(self._model, revision=self._revision, device=self._device)
        except (OSError, ValueError) as error:
            raise InputError(
                f"cannot load the encoder {self._model}: {error}\nWithout a network, save it on "
                "another machine and name that `folder`, or take the model out of `models`"
            ) from error
        return network.to(getattr(torch, self._precision))
