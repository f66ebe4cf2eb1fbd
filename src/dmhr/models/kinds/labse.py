"""The encoder of the plain install."""

from functools import partial

from dmhr.config.models import EncoderDefinition
from dmhr.models.encoders.cache import encodings
from dmhr.models.encoders.labse import Labse
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model
from dmhr.models.pretrained import model_of_forms


def build(definition: EncoderDefinition, inputs: ModelInputs) -> Model:
    encoder = Labse(inputs.labse, inputs.threads)
    encode = partial(encodings, encoder, prefix=definition.prefix)
    return model_of_forms(encode, inputs.vocabulary, inputs.forms, definition)
