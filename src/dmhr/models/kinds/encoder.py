"""Any sentence-transformers encoder, by name and revision or from a folder."""

from functools import partial
from pathlib import Path

from dmhr.config.fingerprints import digest
from dmhr.config.home import CACHE
from dmhr.config.models import EncoderDefinition
from dmhr.models.encodings import encodings, require_library
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model
from dmhr.models.pretrained import model_of_forms


def build(definition: EncoderDefinition, inputs: ModelInputs) -> Model:
    require_library()
    revision = definition.revision
    if definition.folder:
        model, key = definition.folder.path, inputs.content
    else:
        assert definition.model  # the settings refuse an encoder with neither
        model, key = definition.model, digest([definition.model, revision])
    cache = Path(CACHE, "encodings", f"{Path(model).name}-{key}")
    encode = partial(encodings, model=model, revision=revision, cache=cache, threads=inputs.threads)
    return model_of_forms(encode, inputs.vocabulary, inputs.forms, definition)
