"""The thesaurus on disk: ranked pairs, new synsets, and the whole dictionary."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from dmhr.core.files import StrPath
from dmhr.core.storage import Stored, writing
from dmhr.dictionary.model import About, Entry

_KIND = "thesaurus"


@dataclass
class Thesaurus:
    stored: Stored

    @classmethod
    def load(cls, path: StrPath) -> "Thesaurus":
        return cls(Stored(path, _KIND))

    @property
    def model(self) -> str:
        """The name of the model that it was built from."""
        return self.stored.facts["model"]

    @cached_property
    def crowding(self) -> dict[str, float]:
        """For every word of the thesaurus, how near its nearest neighbours are."""
        return dict(zip(self.stored.strings("words"), self.stored.array("crowding"), strict=True))

    def table(self, name: str, filters: list | None = None) -> pd.DataFrame:
        """`pairs`, `groups`, `entries`, or `examples`: dictionary pairs with held-out scores."""
        return pd.read_parquet(self.stored.folder / f"{name}.parquet", filters=filters)

    def entries(self) -> list[Entry]:
        table = self.table("entries")
        synsets, kinds, texts = (table[column].tolist() for column in Entry._fields)
        return list(map(Entry, synsets, kinds, texts))

    @property
    def about(self) -> About:
        """The name and licence of the dictionary."""
        return About.of(self.stored.facts["header"])


def write_thesaurus(
    path: StrPath,
    tables: dict[str, pd.DataFrame],
    words: list[str],
    crowding: np.ndarray,
    facts: dict[str, str],
) -> None:
    with writing(path, _KIND) as out:
        for name, table in tables.items():
            table.to_parquet(out.folder / f"{name}.parquet", compression="zstd", index=False)
        out.strings("words", words)
        out.array("crowding", crowding)
        out.facts = facts
