"""The thesaurus on disk: ranked pairs, new synsets, and the whole dictionary."""

import gzip
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from dmhr.core.files import StrPath
from dmhr.core.storage import Stored, writing
from dmhr.dictionary.model import About, Entry, WordnetFile, WordnetFormat

_KIND = "thesaurus"
_SOURCE_FILE = "wordnet.gz"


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

    def source(self) -> WordnetFile | None:
        """The wordnet's own file, if the dictionary is a wordnet."""
        if format := self.stored.facts.get("source"):
            content = gzip.decompress((self.stored.folder / _SOURCE_FILE).read_bytes())
            return WordnetFile(WordnetFormat(format), content)
        return None

    @property
    def lacks_source(self) -> bool:
        """It is of an earlier release, which did not keep a wordnet's file."""
        return "source" not in self.stored.facts and self.stored.facts["header"].startswith("#")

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
    source: WordnetFile | None,
) -> None:
    with writing(path, _KIND) as out:
        for name, table in tables.items():
            table.to_parquet(out.folder / f"{name}.parquet", compression="zstd", index=False)
        out.strings("words", words)
        out.array("crowding", crowding)
        if source:
            (out.folder / _SOURCE_FILE).write_bytes(gzip.compress(source.content, 1, mtime=0))
        out.facts = facts | {"source": source.format.value if source else ""}
