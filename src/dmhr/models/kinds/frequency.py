"""The control that knows nothing of meaning: it prefers the more frequent word."""

from typing import Any

from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model


def build(definition: dict[str, Any], inputs: ModelInputs) -> Model:
    return Model.of(inputs.vocabulary.words, inputs.vocabulary.counts[:, None], "frequency")
