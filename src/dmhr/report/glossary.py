"""Each model, context, link and question set in a sentence."""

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
    "low, high": "questions whose five words are all rare, or all frequent",
    "balanced": "distractors as frequent as the answers, so that guessing the frequent word fails",
    "hard": "distractors related to the target",
    "lookalike": "distractors spelled most like the target, so that going by spelling fails",
    "subset": "up to 1,000 of the mixed questions for each part of speech, as in Šnajder et al.",
    "dev, test": "two halves that share no target or answer; settings were chosen on dev",
}
LINKS = {
    "Adv": "a verb and its adverbial",
    "Atr": "a noun and its attribute",
    "Atv": "a verb and a verb that completes it, as in mora učiti",
    "Obj": "a verb and its object",
    "Pnom": "a verb and its nominal predicate",
    "Pred": "a word and the verb of a clause that depends on it",
    "Prep": "a word and an adverb that is used as a preposition",
    "Sb_tr, Sb_intr": "a verb and its subject, where the verb has an object and where it has none",
    "Verb": "a subject and an object, whichever verb joins them: vrtlar, Verb, ruža",
    "Verbs": "the same two words, with their verb as the link: vrtlar, saditi, ruža",
    "Prepositions": "two words, with the preposition between them as the link: saditi, u, vrt",
}
ANNOTATION = {
    "POS": "the part of speech is right",
    "MSD": "the whole tag is right, with its case, number and other features",
    "LAS": "the word's head and the label of its dependency are both right",
}
_KINDS = {
    "frequency": "A control that always picks the most frequent word.",
    "skipgram": "Skip-gram vectors, trained on this corpus.",
    "fasttext": "fastText vectors, trained on this corpus.",
    "spacy": "The vectors of spaCy's Croatian pipeline.",
    "word2vec": "Vectors from a file.",
    "tensor_file": "A tensor from a file.",
}
_CONTEXT_TYPES = {
    "documents": "the documents that it occurs in",
    "paragraphs": "the paragraphs that it occurs in",
    "tensor": "its dependency links",
    "links": "its dependency links",
    "coordination": "the words that a conjunction or a comma joins to it",
    "frames": "its own tags and those of its dependents",
    "subwords": "its stem and the stem's beginnings",
}
_METHODS = {"svd": "Latent Semantic Analysis", "ri": "Random Indexing", "none": "Counts"}


def explained(recorded: Mapping[str, Any], names: list[str]) -> dict[str, str]:
    """From the settings in a run.json. Only models and contexts are read, so any release's do."""
    adapter: TypeAdapter[Definition] = TypeAdapter(AnyDefinition)
    definitions = {name: adapter.validate_python(recorded["definitions"][name]) for name in names}
    contexts = contexts_in_words(recorded)
    return {name: sentence(definition, contexts) for name, definition in definitions.items()}


def contexts_in_words(recorded: Mapping[str, Any]) -> dict[str, str]:
    """What each named context of the settings holds about a word."""
    contexts = recorded.get("contexts", {})
    return {name: _context_in_words(context) for name, context in contexts.items()}


def _context_in_words(context: Mapping[str, Any]) -> str:
    if context["type"] != "window":
        return _CONTEXT_TYPES.get(context["type"], f"contexts of the type {context['type']}")
    words = "the words"
    if context.get("most_frequent"):
        words = f"the {context['most_frequent']:,} commonest nouns, adjectives and verbs"
    if context["size"] == 1:
        return f"{words} next to it"
    return f"{words} up to {context['size']} places away"


def sentence(definition: Definition, contexts: Mapping[str, str]) -> str:
    if isinstance(definition, EnsembleDefinition):
        return f"Joins {', '.join(definition.members)}, as far as they were built."
    if isinstance(definition, EncoderDefinition):
        source = definition.folder.path if definition.folder else definition.model
        text = "forms" if definition.forms else "lemma"
        return f"The encoder {PurePosixPath(str(source)).name}, given a word's {text}."
    if isinstance(definition, CountsDefinition):
        return _sentence_on_counts(definition, contexts)
    return _KINDS.get(definition.kind, f"A model of the kind {definition.kind}.")


def _sentence_on_counts(definition: CountsDefinition, contexts: Mapping[str, str]) -> str:
    described = "; ".join(contexts.get(name, name) for name in definition.contexts)
    text = f"{_METHODS[definition.reduction]} of a word's contexts: {described}"
    # The tensor's scores are LMI already.
    if definition.weighting == "lmi" or definition.contexts == ["tensor"]:
        text += ", weighted by LMI"
    if definition.reduction != "none":
        text += f"; {definition.dimensions} dimensions"
    return f"{text}."
