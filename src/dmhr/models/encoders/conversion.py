"""LaBSE's published weights, rewritten in 8 bits for CTranslate2.

CTranslate2's own converter needs torch and transformers, so this fills in its description of a
BERT network directly. The published file is read in pieces, to need little memory.
"""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import common_spec, transformer_spec
from safetensors import safe_open
from tokenizers import Tokenizer

from dmhr.core.files import StrPath
from dmhr.core.storage import writing
from dmhr.models.encoders.labse import KIND, TOKENIZER_FILE

# From LaBSE's config.json.
_LAYERS = 12
_HEADS = 12
_LAYER_NORM_EPSILON = 1e-12
_LARGEST_INT8 = 127
_ROWS_AT_ONCE = 16_384
_ROWS_IN_CACHE = 128  # the processor's


class _Published:
    """The file is opened anew for each piece, since an open file keeps all it read in memory."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def tensor(self, name: str) -> np.ndarray:
        with safe_open(self._path, "numpy") as file:
            return file.get_tensor(name)

    def row_blocks(self, name: str) -> Iterator[np.ndarray]:
        with safe_open(self._path, "numpy") as file:
            height = file.get_slice(name).get_shape()[0]
        for start in range(0, height, _ROWS_AT_ONCE):
            with safe_open(self._path, "numpy") as file:
                yield file.get_slice(name)[start : min(start + _ROWS_AT_ONCE, height)]


def convert(weights: Path, tokenizer: Path, folder: StrPath) -> None:
    network = _network(_Published(weights))
    token_numbers = Tokenizer.from_file(str(tokenizer)).get_vocab()
    network.register_vocabulary(sorted(token_numbers, key=token_numbers.__getitem__))
    network.config.unk_token = "[UNK]"
    network.config.layer_norm_epsilon = _LAYER_NORM_EPSILON
    network.validate()
    with writing(folder, KIND) as out:
        network.save(str(out.folder))
        shutil.copyfile(tokenizer, out.folder / TOKENIZER_FILE)


def _network(published: _Published) -> Any:
    encoder = transformer_spec.TransformerEncoderSpec(
        _LAYERS,
        _HEADS,
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=common_spec.EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    words, token_types = encoder.embeddings
    _set_weight(words, published, ["embeddings.word_embeddings"])
    _set_weight(token_types, published, ["embeddings.token_type_embeddings"])
    positions = published.tensor("embeddings.position_embeddings.weight")
    encoder.position_encodings.encodings = positions
    _set_norm(encoder.layernorm_embedding, published, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        _set_layer(layer, published, f"encoder.layer.{number}")

    # BERT's pooler has the same weights as the dense layer that LaBSE's makers put on top.
    network = transformer_spec.TransformerEncoderModelSpec(encoder, pooling_layer=True)
    _set_linear(network.pooler_dense, published, ["pooler.dense"])
    return network


def _set_layer(layer: Any, published: _Published, name: str) -> None:
    attention = layer.self_attention
    projections = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
    _set_linear(attention.linear[0], published, projections)
    _set_linear(attention.linear[1], published, [f"{name}.attention.output.dense"])
    _set_norm(attention.layer_norm, published, f"{name}.attention.output.LayerNorm")
    _set_linear(layer.ffn.linear_0, published, [f"{name}.intermediate.dense"])
    _set_linear(layer.ffn.linear_1, published, [f"{name}.output.dense"])
    _set_norm(layer.ffn.layer_norm, published, f"{name}.output.LayerNorm")


def _set_norm(norm: Any, published: _Published, name: str) -> None:
    norm.gamma = published.tensor(f"{name}.weight")
    norm.beta = published.tensor(f"{name}.bias")


def _set_linear(linear: Any, published: _Published, names: list[str]) -> None:
    _set_weight(linear, published, names)
    linear.bias = np.concatenate([published.tensor(f"{name}.bias") for name in names])


def _set_weight(part: Any, published: _Published, names: list[str]) -> None:
    """The named matrices, one below another. Each row is scaled to fill the 8 bits."""
    pieces, scales = [], []
    for name in names:
        for block in published.row_blocks(f"{name}.weight"):
            for start in range(0, len(block), _ROWS_IN_CACHE):
                rows = block[start : start + _ROWS_IN_CACHE]
                scale = _LARGEST_INT8 / np.abs(rows).max(axis=1)
                pieces.append(np.rint(rows * scale[:, None]).astype(np.int8))
                scales.append(scale)
    part.weight = np.vstack(pieces)
    part.weight_scale = np.concatenate(scales)
