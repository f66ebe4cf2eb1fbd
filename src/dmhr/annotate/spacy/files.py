"""The files of a spaCy pipeline: finding them, and reading their weights as arrays."""

import configparser
import json
from pathlib import Path
from typing import Any, NamedTuple

import msgpack
import numpy as np

from dmhr.errors import InputError

# The wiring of the published pipelines, which is the one that `inference` computes.
_WIRING = {
    ("tok2vec.model.embed", "attrs"): ["NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"],
    ("tok2vec.model.embed", "@architectures"): "spacy.MultiHashEmbed.v2",
    ("tok2vec.model.embed", "include_static_vectors"): True,
    ("tok2vec.model.encode", "@architectures"): "spacy.MaxoutWindowEncoder.v2",
    ("tok2vec.model.encode", "window_size"): 1,
    ("parser.model", "extra_state_tokens"): False,
    ("parser.model", "use_upper"): True,
    ("lemmatizer", "top_k"): 1,
    ("tagger.model.tok2vec", "@architectures"): "spacy.Tok2VecListener.v1",
    ("morphologizer.model.tok2vec", "@architectures"): "spacy.Tok2VecListener.v1",
    ("lemmatizer.model.tok2vec", "@architectures"): "spacy.Tok2VecListener.v1",
    ("parser.model.tok2vec", "@architectures"): "spacy.Tok2VecListener.v1",
}


class Layer(NamedTuple):
    name: str
    weights: dict[str, np.ndarray]
    attributes: dict[str, bytes]


def require_usual_wiring(folder: Path) -> None:
    config = configparser.RawConfigParser()
    config.read(folder / "config.cfg", encoding="utf-8")
    for (section, key), usual in _WIRING.items():
        if json.loads(config.get(f"components.{section}", key, fallback="null")) != usual:
            raise InputError(
                f"{folder} is not built like spaCy's hr_core_news_md or hr_core_news_lg: "
                f"its config.cfg differs in `components.{section}.{key}`"
            )


def unpacked(path: Path) -> Any:
    return msgpack.unpackb(path.read_bytes(), object_hook=_array_if_encoded)


def layers(folder: Path, part: str) -> list[Layer]:
    """The layers that have weights, from the top of the network down."""
    saved = unpacked(folder / part / "model")
    nodes = zip(saved["nodes"], saved["params"], saved["attrs"], strict=True)
    return [
        Layer(node["name"], weights, attributes) for node, weights, attributes in nodes if weights
    ]


def _array_if_encoded(fields: dict[Any, Any]) -> Any:
    """spaCy stores an array as a map that has the key `nd`."""
    if b"nd" not in fields:
        return fields
    return np.frombuffer(fields[b"data"], fields[b"type"]).reshape(fields[b"shape"])
