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
    **{
        (f"{part}.model.tok2vec", "@architectures"): "spacy.Tok2VecListener.v1"
        for part in ("tagger", "morphologizer", "lemmatizer", "parser")
    },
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
    return msgpack.unpackb(path.read_bytes(), object_hook=_array)


def layers(folder: Path, part: str) -> list[Layer]:
    """The layers that have weights, from the top of the network down."""
    saved = unpacked(folder / part / "model")
    found = zip(saved["nodes"], saved["params"], saved["attrs"], strict=True)
    return [Layer(node["name"], weights, own) for node, weights, own in found if weights]


def _array(fields: dict[Any, Any]) -> Any:
    if b"nd" not in fields:
        return fields
    return np.frombuffer(fields[b"data"], fields[b"type"]).reshape(fields[b"shape"])
