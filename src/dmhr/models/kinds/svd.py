"""LSA, and every other model that is cut from a singular value decomposition."""

from dmhr.config.models import CountsDefinition
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model
from dmhr.models.svd.stored import Decomposition


def build(definition: CountsDefinition, inputs: ModelInputs) -> Model:
    decomposition = Decomposition.load(inputs.decomposition)
    vectors = decomposition.reduced(definition.dimensions, definition.exponent)
    return Model.of(inputs.vocabulary.words, vectors)
