"""Dense models joined side by side, and then refined with what the vocabulary shows."""

from pathlib import Path

import numpy as np

from dmhr.config.models import EnsembleDefinition
from dmhr.core.storage import available, skip_reason
from dmhr.errors import Unavailable
from dmhr.models.agreement import trust_in
from dmhr.models.anchors import smoothed, word_classes
from dmhr.models.columns import in_column
from dmhr.models.contexts.inputs import ContextInputs
from dmhr.models.contexts.subwords import count as count_subwords
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.lookalikes import without_spelling
from dmhr.models.model import Model
from dmhr.models.vectors import centred, unit
from dmhr.tokens.headwords.word_map import WordMap
from dmhr.tokens.vocabulary.words import Vocabulary

# A relative counts in full from this frequency on.
_RELIABLE_COUNT = 100
# Added to the weight of each beginning's words, so that a few rare ones say little.
_PRIOR = 3
# Beyond this count a word's vector is no surer.
_SURE_COUNT = 200


def build(definition: EnsembleDefinition, inputs: ModelInputs) -> Model:
    """Before refining, a cosine is the weighted mean of the centred members' cosines."""
    vocabulary = inputs.vocabulary
    _require_encoders(definition, inputs.members)
    members = available(inputs.members, Model.load)
    outside = definition.outside_members
    if outside and not members.keys() & outside:
        raise Unavailable(f"none of its pretrained parts was built: {', '.join(outside)}")
    parts = {}
    for name, member in members.items():
        if not member.is_dense or member.similarity != "cosine":
            raise Unavailable(f"an ensemble joins dense vectors, and {name} has none")
        if member.column != vocabulary.column:
            member = in_column(member, vocabulary, WordMap(inputs.word_map))
        part = centred(member.vectors_of(vocabulary.words), vocabulary.pos)
        parts[name] = part * np.float32(definition.members[name] ** 0.5)
    if definition.agreement and len(parts) > 1:
        _weaken_guesses(parts, vocabulary, definition)
    vectors = unit(np.hstack(list(parts.values())))
    if definition.family:
        relatives = unit(family_vectors(vectors, inputs))
        vectors += definition.family * relatives
    if definition.spelling or definition.neighbours:
        vectors = _refined(unit(vectors), vocabulary, definition)
    if definition.frequency:
        vectors = _with_frequency(unit(vectors), vocabulary, definition.frequency)
    return Model.of(vocabulary.words, vectors)


def _weaken_guesses(
    parts: dict[str, np.ndarray], vocabulary: Vocabulary, definition: EnsembleDefinition
) -> None:
    """Shorten a pretrained part's vector of a word that it does not know, so the corpus decides."""
    in_all_parts = np.all([part.any(axis=1) for part in parts.values()], axis=0)
    for words in word_classes(vocabulary, has_vector=in_all_parts):
        of_class = {name: part[words.rows] for name, part in parts.items()}
        for name in parts.keys() & definition.outside_members:
            others = np.hstack([part for other, part in of_class.items() if other != name])
            trust = trust_in(of_class[name], others, words, definition.agreement)
            parts[name][words.rows] *= trust[:, None]


def _refined(
    vectors: np.ndarray, vocabulary: Vocabulary, definition: EnsembleDefinition
) -> np.ndarray:
    """Spelling goes first, so that no word is drawn towards those that merely look like it."""
    for words in word_classes(vocabulary, has_vector=np.asarray(vectors.any(axis=1))):
        of_class = vectors[words.rows]
        if definition.spelling:
            of_class = without_spelling(of_class, words, definition.spelling)
        if definition.neighbours:
            of_class = smoothed(of_class, words.anchor_count, definition.neighbours)
        vectors[words.rows] = of_class
    return vectors


def _with_frequency(vectors: np.ndarray, vocabulary: Vocabulary, weight: float) -> np.ndarray:
    """One more dimension: of two equally near words, the one with the surer vector comes first."""
    heights = weight * np.log(vocabulary.counts.clip(1, _SURE_COUNT)) / np.log(_SURE_COUNT)
    heights[~vectors.any(axis=1)] = 0
    heights[vocabulary.rows(sorted(vocabulary.names))] = 0
    return np.column_stack([vectors, heights.astype(np.float32)])


def _require_encoders(definition: EnsembleDefinition, members: list[str]) -> None:
    """Without its encoder it would be a much weaker model under the same name."""
    for member in map(Path, members):
        if member.name in definition.encoder_members and (reason := skip_reason(member)):
            raise Unavailable(reason)


def family_vectors(vectors: np.ndarray, inputs: ContextInputs) -> np.ndarray:
    """For each word, the sum over its beginnings of the mean of the other words with them."""
    (batch,) = count_subwords(inputs)
    families = batch.matrix(len(vectors)).astype(np.float32)  # beginnings × words
    trust = _trust(inputs.vocabulary)
    share = 1 / (families @ trust + _PRIOR)  # of a fully trusted word, in each family's mean
    means = families @ (vectors * trust[:, None])
    means *= share[:, None]
    # A word is a member of its families too, so what it adds to their means is taken out again.
    weight_of_itself = families.T @ share * trust
    return families.T @ means - weight_of_itself[:, None] * vectors


def _trust(vocabulary: Vocabulary) -> np.ndarray:
    return np.sqrt(np.minimum(vocabulary.counts / _RELIABLE_COUNT, 1), dtype=np.float32)
