"""Every type of context and kind of model, with what it reads."""

from typing import Any, Literal, NamedTuple

# Artefacts of the corpus: its word numbers, token tables, counted tuples, tensor and word forms.
CorpusNeed = Literal["stream", "tokens", "tuples", "tensor", "forms"]
# A model may also read what its definition names.
ModelNeed = Literal[CorpusNeed, "contexts", "decomposition", "members", "file", "pipeline"]


class ContextType(NamedTuple):
    """Counted by `count` in `models/contexts/<type>.py`."""

    needs: tuple[CorpusNeed, ...]


class Kind(NamedTuple):
    """Built by `build` in `models/kinds/<module>.py`."""

    module: str
    needs: tuple[ModelNeed, ...]
    defaults: dict[str, Any] = {}
    threads: int = 1
    outside_text: bool = False  # it knows text that is not in the corpus
    environment: str = "workflow"  # in envs/


CONTEXT_TYPES = {
    "documents": ContextType(("stream",)),
    "paragraphs": ContextType(("stream",)),
    "window": ContextType(("stream",)),
    "tensor": ContextType(("tensor",)),
    "links": ContextType(("tuples",)),
    "coordination": ContextType(("tokens",)),
    "frames": ContextType(("tokens",)),
    "subwords": ContextType(()),
}

_EMBEDDING = {
    "dimensions": 100,
    "window": 5,
    "epochs": 5,
    "negative": 5,
    "sample": 0.001,
    "learning_rate": 0.025,
    "max_words": 300_000_000,
    "centre": True,
}
KINDS = {
    "frequency": Kind("frequency", ()),
    "skipgram": Kind("embeddings", ("stream",), _EMBEDDING),
    "fasttext": Kind("embeddings", ("stream",), _EMBEDDING | {"min_n": 3, "max_n": 6}),
    "ensemble": Kind("ensemble", ("members",), {"family": 0}),
    "word2vec": Kind("word2vec", ("file",), outside_text=True),
    "tensor_file": Kind("tensor_file", ("file",), outside_text=True),
    "encoder": Kind("encoder", ("forms",), {"forms": 5, "whitening": 0.15}, 8, True, "pretrained"),
    "spacy": Kind("spacy", ("forms", "pipeline"), {"forms": 20, "whitening": 0.3}, 1, True),
}
# The kind `counts` is built according to its `reduction`.
REDUCTIONS = {
    "none": Kind("sparse", ("contexts",)),
    "svd": Kind("svd", ("decomposition",), {"dimensions": 300, "exponent": 0.5, "emphasis": 0}),
    "ri": Kind("ri", ("contexts",), {"dimensions": 500, "nonzeros": 4}, threads=2),
}
