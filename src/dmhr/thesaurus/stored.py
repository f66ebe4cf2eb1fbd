"""The thesaurus on disk: ranked pairs, new synsets, and the whole dictionary."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from dmhr.core.files import StrPath
from dmhr.core.storage import Stored, writing
from dmhr.dictionary.synonyms import Entry

_KIND = "thesaurus"


@dataclass
class Thesaurus:
    stored: Stored

    @classmethod
    def load(cls, path: StrPath) -> "Thesaurus":
        return cls(Stored(path, _KIND))

    @property
    def model(self) -> str:
        return self.stored.facts["model"]

    @cached_property
    def crowding(self) -> dict[str, float]:
        """Of every word in the thesaurus."""
        return dict(zip(self.stored.strings("words"), self.stored.array("crowding"), strict=True))

    def table(self, name: str, filters: list | None = None) -> pd.DataFrame:
        """`pairs`, `groups`, `entries`, or `examples`: dictionary pairs with held-out scores."""
        return pd.read_parquet(self.stored.folder / f"{name}.parquet", filters=filters)

    def entries(self) -> list[Entry]:
        table = self.table("entries")
        return list(map(Entry, *(table[column].tolist() for column in Entry._fields)))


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
