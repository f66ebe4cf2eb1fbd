"""Columns of a few distinct values: each token's tag and label."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa


class TokenColumn(NamedTuple):
    values: pa.Array  # sorted, so that the tags of one part of speech have neighbouring codes
    codes: np.ndarray  # for each place
    counts: np.ndarray  # for each value

    @property
    def is_empty(self) -> bool:
        return len(self.values) == 1 and not self.values[0].as_py()
