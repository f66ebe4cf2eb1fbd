"""The W×LW model of a tensor that was made elsewhere, such as the released DM.HR."""

from typing import Any

import numpy as np

from dmhr.models.contexts.tensor import matricise
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.kinds.sparse import assemble
from dmhr.models.model import Model
from dmhr.tensor.exchange import import_tensor


def build(definition: dict[str, Any], inputs: ModelInputs) -> Model:
    encoding = definition.get("encoding", "utf-8")
    tensor = import_tensor(inputs.file, inputs.scratch, encoding, inputs.threads)
    size = len(tensor.words)
    batches = matricise(tensor, np.arange(size))
    return Model.of(tensor.words, assemble(batches, size, len(tensor.link), inputs.scratch))
