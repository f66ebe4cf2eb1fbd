"""Each model and question set in a sentence."""

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from pydantic import TypeAdapter

from dmhr.config.models import (
    AnyDefinition,
    CountsDefinition,
    Definition,
    EncoderDefinition,
    EnsembleDefinition,
)

SETS = {
    "mixed": "all questions, with three distractors drawn at random",
    "balanced": "distractors as frequent as the answers, so that guessing the frequent word fails",
    "hard": "distractors related to the target",
    "lookalike": "distractors spelled most like the target, so that going by spelling fails",
    "subset": "up to 1,000 of the mixed questions for each part of speech, as in Šnajder et al.",
    "dev, test": "two halves that share no target or answer; settings were chosen on dev",
}
_KINDS = {
    "frequency": "A control that always picks the most frequent word.",
    "skipgram": "Skip-gram vectors, trained on this corpus.",
    "fasttext": "fastText vectors, trained on this corpus.",
    "spacy": "The vectors of spaCy's Croatian pipeline.",
    "word2vec": "Vectors from a file.",
    "tensor_file": "A tensor from a file.",
}
_CONTEXTS = {
    "tensor": "dependency links",
    "bow": "the words around it",
    "window5": "the words around it",
}
_METHODS = {"svd": "Latent Semantic Analysis", "ri": "Random Indexing", "none": "Counts"}


def explained(recorded: Mapping[str, Any], names: list[str]) -> dict[str, str]:
    """From the settings in a run.json. Only its definitions are read, so any release's will do."""
    adapter: TypeAdapter[Definition] = TypeAdapter(AnyDefinition)
    return {
        name: sentence(adapter.validate_python(recorded["definitions"][name])) for name in names
    }


def sentence(definition: Definition) -> str:
    if isinstance(definition, EnsembleDefinition):
        return f"Joins {', '.join(definition.members)}, as far as they were built."
    if isinstance(definition, EncoderDefinition):
        source = definition.folder.path if definition.folder else definition.model
        text = "forms" if definition.forms else "lemma"
        return f"The encoder {PurePosixPath(str(source)).name}, given a word's {text}."
    if isinstance(definition, CountsDefinition):
        return _sentence_on_counts(definition)
    return _KINDS.get(definition.kind, f"A model of the kind {definition.kind}.")


def _sentence_on_counts(definition: CountsDefinition) -> str:
    contexts = ", ".join(_CONTEXTS.get(name, name) for name in definition.contexts)
    text = f"{_METHODS[definition.reduction]} of a word's contexts: {contexts}"
    # The tensor's scores are LMI already.
    if definition.weighting == "lmi" or definition.contexts == ["tensor"]:
        text += ", weighted by LMI"
    if definition.reduction != "none":
        text += f"; {definition.dimensions} dimensions"
    return f"{text}."
