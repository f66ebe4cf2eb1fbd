"""The W×LW model of a tensor that was made elsewhere, such as the released DM.HR."""

import numpy as np

from dmhr.config.models import ImportedDefinition
from dmhr.models.contexts.tensor import matricise
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.kinds.sparse import assemble
from dmhr.models.model import Model
from dmhr.tensor.exchange import import_tensor


def build(definition: ImportedDefinition, inputs: ModelInputs) -> Model:
    encoding = definition.encoding
    tensor = import_tensor(inputs.file, inputs.scratch, encoding, inputs.threads)
    size = len(tensor.words)
    batches = matricise(tensor, np.arange(size))
    return Model.of(tensor.words, assemble(batches, size, len(tensor.link), inputs.scratch))
