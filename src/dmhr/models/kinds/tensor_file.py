"""The W×LW model of a tensor that was made elsewhere, such as the released DM.HR."""

from typing import Any

import numpy as np

from dmhr.models.contexts.tensor import matricise
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.kinds.sparse import assemble
from dmhr.models.model import Model
from dmhr.tensor.counts import database
from dmhr.tensor.exchange import import_tensor


def build(definition: dict[str, Any], given: ModelInputs) -> Model:
    with database(given.scratch, 4000, given.threads) as connection:
        tensor = import_tensor(connection, given.file, definition.get("encoding", "utf-8"))
    size = len(tensor.words)
    batches = matricise(tensor, np.arange(size))
    return Model.of(tensor.words, assemble(batches, size, len(tensor.link)))
