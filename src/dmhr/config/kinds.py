"""Every type of context and kind of model, with what it reads. Their settings are in models.py."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

# Artefacts of the corpus: its word numbers, token tables, counted tuples, tensor and word forms,
# and the map between the papers' words and headwords.
CorpusNeed = Literal["stream", "tokens", "tuples", "tensor", "forms", "word_map"]
# A model may also read what its definition names.
ModelNeed = Literal[CorpusNeed, "contexts", "decomposition", "members", "file", "pipeline", "labse"]


class ContextType(NamedTuple):
    """Counted by `count` in `models/contexts/<type>.py`."""

    needs: tuple[CorpusNeed, ...]


class Kind(NamedTuple):
    """Built by `build` in `models/kinds/<module>.py`."""

    module: str
    needs: tuple[ModelNeed, ...]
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

KINDS = {
    "frequency": Kind("frequency", ()),
    "skipgram": Kind("embeddings", ("stream",)),
    "fasttext": Kind("embeddings", ("stream",)),
    "ensemble": Kind("ensemble", ("members", "word_map")),
    "word2vec": Kind("word2vec", ("file",), outside_text=True),
    "tensor_file": Kind("tensor_file", ("file",), outside_text=True),
    "encoder": Kind("encoder", ("forms",), threads=8, outside_text=True, environment="pretrained"),
    "spacy": Kind("spacy", ("forms", "pipeline"), outside_text=True),
}

# An `encoder` that is LaBSE needs no torch, and reads what the rule `labse` has fetched.
LABSE_KIND = Kind("labse", ("forms", "labse"), threads=8, outside_text=True)

# The kind of a definition that names none. It is built according to its `reduction`.
COUNTS = "counts"
REDUCTIONS = {
    "none": Kind("sparse", ("contexts",)),
    "svd": Kind("svd", ("decomposition",)),
    "ri": Kind("ri", ("contexts",), threads=2),
}


class ModelGraph(NamedTuple):
    """How models are made of others, whether the settings are typed or read from a run."""

    kind_of: Callable[[str], str]
    members_of: Callable[[str], Iterable[str]]

    def with_members(self, names: Iterable[str]) -> list[str]:
        """The named models and all that they are made of."""
        models = dict.fromkeys(names)
        for name in list(models):
            models |= dict.fromkeys(self.with_members(self.members_of(name)))
        return list(models)

    def knows_outside_text(self, name: str) -> bool:
        """Whether the model, or any part of it, knows text from outside the corpus."""
        kinds = map(self.kind_of, self.with_members([name]))
        return any(kind in KINDS and KINDS[kind].outside_text for kind in kinds)
