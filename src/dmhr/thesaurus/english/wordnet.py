"""The English wordnet as one table, whichever format it came in."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from dmhr.core.files import StrPath
from dmhr.dictionary.entries import ILI_ID

FILE = "english.parquet"
HYPERNYM_RELATIONS = ("hypernym", "instance_hypernym")
# These join synsets, or single senses of them, that are near in meaning.
OTHER_RELATIONS = ("similar", "also", "attribute", "antonym", "derivation", "pertainym")


class EnglishSynset(NamedTuple):
    id: str  # its owner's
    ili: str  # empty if it has none
    pos: str  # N, A, V or R
    field: str  # its lexicographer's file, such as noun.animal
    members: list[str]
    ranks: list[int]  # of this sense among those of each member, from 0
    gloss: str
    examples: int  # how many it has
    is_instance: bool  # one person, place or event
    hypernyms: list[str]  # ids
    related: list[str]


_TEXTS = pa.list_(pa.string())
_SCHEMA = pa.schema(
    dict.fromkeys(EnglishSynset._fields, pa.string())
    | dict.fromkeys(["members", "hypernyms", "related"], _TEXTS)
    | {"ranks": pa.list_(pa.int32()), "examples": pa.int32(), "is_instance": pa.bool_()}
)


def tag_of_letter(letter: str) -> str:
    """A satellite adjective is an adjective."""
    return "A" if letter == "s" else letter.upper()


def assigned_ili(stated: str) -> str:
    """A synset that is only proposed for the index says `in`."""
    return stated if ILI_ID.fullmatch(stated) else ""


class EnglishWordnet:
    """A synset is known by its row."""

    def __init__(self, table: pa.Table) -> None:
        self.table = table.combine_chunks()

    @classmethod
    def of(cls, synsets: list[EnglishSynset]) -> "EnglishWordnet":
        return cls(pa.Table.from_pylist([synset._asdict() for synset in synsets], _SCHEMA))

    @classmethod
    def load(cls, path: StrPath) -> "EnglishWordnet":
        return cls(pq.read_table(path))

    def save(self, path: StrPath) -> None:
        pq.write_table(self.table, path, compression="zstd")

    def __len__(self) -> int:
        return self.table.num_rows

    def __getitem__(self, row: int) -> EnglishSynset:
        return EnglishSynset(**self.table.slice(row, 1).to_pylist()[0])

    def column(self, name: str) -> list:
        return self.table[name].to_pylist()

    @cached_property
    def row_by_id(self) -> dict[str, int]:
        return {synset: row for row, synset in enumerate(self.column("id"))}

    @cached_property
    def row_by_ili(self) -> dict[str, int]:
        return {ili: row for row, ili in enumerate(self.column("ili")) if ili}

    def named(self, name: str) -> EnglishSynset | None:
        """The synset with this ILI or id, if it has an ILI."""
        row = self.row_by_ili.get(name, self.row_by_id.get(name))
        return self[row] if row is not None and self[row].ili else None

    def hypernyms_of(self, synset: EnglishSynset) -> list[EnglishSynset]:
        rows = (self.row_by_id.get(hypernym) for hypernym in synset.hypernyms)
        return [self[row] for row in rows if row is not None]

    @cached_property
    def _members_in_lower_case(self) -> pa.ChunkedArray:
        return pc.utf8_lower(pc.list_flatten(self.table["members"]))

    def rows_with(self, lemma: str) -> list[int]:
        """The synsets that have this member in any case, its commonest sense first."""
        matches = pc.equal(self._members_in_lower_case, lemma.lower())
        rows = pc.list_parent_indices(self.table["members"]).filter(matches).to_numpy()
        ranks = pc.list_flatten(self.table["ranks"]).filter(matches).to_numpy()
        return list(dict.fromkeys(rows[np.argsort(ranks, kind="stable")].tolist()))
