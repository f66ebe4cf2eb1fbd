"""Each model and question set in a sentence."""

import re
from typing import Any

from dmhr.config.definitions import definition_of

SETS = {
    "mixed": "all questions, with three distractors drawn at random",
    "balanced": "distractors as frequent as the answers, so that guessing the frequent word fails",
    "hard": "distractors related to the target",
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


def explained(settings: dict[str, Any], names: list[str]) -> dict[str, str]:
    return {name: _sentence(definition_of(settings, name)) for name in names}


def _sentence(definition: dict[str, Any]) -> str:
    match definition["kind"]:
        case "ensemble":
            return f"Joins {', '.join(definition['members'])}, as far as they were built."
        case "encoder":
            name = re.split("/", definition.get("folder") or definition["model"])[-1]
            return (
                f"The encoder {name}, given a word's {'forms' if definition['forms'] else 'lemma'}."
            )
        case "counts":
            contexts = ", ".join(_CONTEXTS.get(name, name) for name in definition["contexts"])
            text = f"{_METHODS[definition['reduction']]} of a word's contexts: {contexts}"
            text += ", weighted by LMI" * (
                definition["weighting"] == "lmi" or contexts == _CONTEXTS["tensor"]
            )
            return text + (
                f"; {definition['dimensions']} dimensions." if "dimensions" in definition else "."
            )
    return _KINDS.get(definition["kind"], f"A model of the kind {definition['kind']}.")
