"""Any sentence-transformers encoder, by name and revision or from a folder."""

from functools import partial
from pathlib import Path
from typing import Any

from dmhr.config.fingerprints import digest
from dmhr.config.home import CACHE
from dmhr.models.encodings import encodings, require_library
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model
from dmhr.models.pretrained import model_of_forms


def build(definition: dict[str, Any], inputs: ModelInputs) -> Model:
    require_library()
    model, revision = definition.get("folder") or definition["model"], definition.get("revision")
    key = inputs.content if "folder" in definition else digest([model, revision])
    cache = Path(CACHE, "encodings", f"{Path(model).name}-{key}")
    encode = partial(encodings, model=model, revision=revision, cache=cache, threads=inputs.threads)
    return model_of_forms(encode, inputs.vocabulary, inputs.forms, definition)
