"""One corpus sentence for each tuple of the tensor, as runs of the first release store them."""

from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from dmhr.core.hashing import mix, stable_ids
from dmhr.core.parquet import opened_table
from dmhr.core.storage import Stored
from dmhr.tensor.tensor import INVERSE


def tuple_keys(head: np.ndarray, link: np.ndarray, dependent: np.ndarray) -> np.ndarray:
    return mix(mix(head) ^ link) ^ dependent


class Examples:
    def __init__(self, locate: Callable[[str], Path]) -> None:
        """`locate` gives the path of an artefact of the experiment."""
        self._locate = locate
        stored = Stored(locate("examples"), "example index")
        self._tables = stored.strings("tables")
        self._keys, self._places, self._groups, self._starts = (
            stored.array(name) for name in ("keys", "places", "groups", "group_starts")
        )

    def sentences(self, tuples: Iterable[tuple[str, str, str]]) -> list[str]:
        """The example of each (word, link, word) of the tensor."""
        forward = [
            (other, link.removesuffix(INVERSE), word)
            if link.endswith(INVERSE)
            else (word, link, other)
            for word, link, other in tuples
        ]
        keys = tuple_keys(*(stable_ids(row[slot] for row in forward) for slot in range(3)))
        places = self._places[np.searchsorted(self._keys, keys)]
        groups = np.searchsorted(self._starts, places, "right") - 1
        sentences = [""] * len(forward)
        for group in np.unique(groups):
            table, number = self._groups[group]
            with opened_table(self._locate(self._tables[table])) as file:
                batch = file.read_row_group(number, ["form", "position"])
            forms = batch["form"].combine_chunks()
            ends = np.append(np.flatnonzero(batch["position"].to_numpy() == 1), len(batch))
            for slot in np.flatnonzero(groups == group):
                start = places[slot] - self._starts[group]
                end = ends[np.searchsorted(ends, start, "right")]
                sentences[slot] = " ".join(forms[start:end].dictionary_decode().to_pylist())
        return sentences
