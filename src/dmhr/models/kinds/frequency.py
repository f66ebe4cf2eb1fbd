"""The control that knows nothing of meaning: it prefers the more frequent word."""

from dmhr.config.models import Definition
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model


def build(definition: Definition, inputs: ModelInputs) -> Model:
    return Model.of(inputs.vocabulary.words, inputs.vocabulary.counts[:, None], "frequency")
