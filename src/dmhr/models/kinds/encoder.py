"""Any other sentence-transformers encoder than LaBSE, by name and revision or from a folder."""

from functools import partial

from dmhr.config.fingerprints import digest
from dmhr.config.models import EncoderDefinition
from dmhr.models.encoders.cache import encodings
from dmhr.models.encoders.other import OtherEncoder
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model
from dmhr.models.pretrained import model_of_forms


def build(definition: EncoderDefinition, inputs: ModelInputs) -> Model:
    revision = definition.revision
    model: str | None
    if definition.folder:
        model, content = definition.folder.path, inputs.content
    else:
        model, content = definition.model, digest([definition.model, revision])
    assert model and content  # the settings refuse an encoder with neither
    encoder = OtherEncoder(model, revision, content, inputs.threads)
    encode = partial(encodings, encoder, prefix=definition.prefix)
    return model_of_forms(encode, inputs.vocabulary, inputs.forms, definition)
