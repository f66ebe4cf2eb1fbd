"""All that sentences show of their headwords, found in one pass over their trees."""

from typing import NamedTuple

import pyarrow as pa

from dmhr.core.files import StrPath
from dmhr.tokens.headwords import names, reflexives
from dmhr.tokens.headwords.batch import Batch
from dmhr.tokens.headwords.clitics import find_chains
from dmhr.tokens.headwords.names import NameCues, NameSigns
from dmhr.tokens.headwords.reflexives import VerbCues, VerbSigns
from dmhr.tokens.table import read_whole, write_whole


class Cues(NamedTuple):
    """What the survey counts. Each array has the rows of the tokens that show a cue."""

    verbs: VerbCues
    names: NameCues


class Signs(NamedTuple):
    """What each token's headword is decided by, once the whole corpus has been judged."""

    verbs: VerbSigns
    names: NameSigns

    def save(self, stem: StrPath) -> None:
        write_whole(pa.table(self.verbs._asdict()), f"{stem}.verbs.parquet")
        write_whole(pa.table(self.names._asdict()), f"{stem}.names.parquet")

    @classmethod
    def load(cls, stem: StrPath) -> "Signs":
        verbs, names = read_whole(f"{stem}.verbs.parquet"), read_whole(f"{stem}.names.parquet")
        return cls(
            VerbSigns._make(column.to_numpy() for column in verbs.columns),
            NameSigns._make(column.to_numpy() for column in names.columns),
        )


def cues_and_signs(batch: Batch) -> tuple[Cues, Signs]:
    verb_cues, verb_signs = reflexives.cues_and_signs(batch, find_chains(batch))
    name_cues, name_signs = names.cues_and_signs(batch)
    return Cues(verb_cues, name_cues), Signs(verb_signs, name_signs)
