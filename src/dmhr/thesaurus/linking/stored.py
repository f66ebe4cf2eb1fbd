"""A run's links on disk: the proposed senses, their scores, and the English wordnet itself."""

from functools import cached_property

import pandas as pd

from dmhr.core.files import StrPath
from dmhr.core.storage import Stored, writing
from dmhr.thesaurus.english.wordnet import FILE, EnglishWordnet

_KIND = "table of links"
# The published tables that are made from the links alone, and their columns.
SCORE_TABLES = {
    "linking": ["model", "pos", "n", "top1", "top5"],
    "link_precision": ["model", "synsets", "band", "n", "stated", "observed"],
    "link_counts": ["model", "cut", "least_score", "words", "senses", "synsets", "further_senses"],
}


class Links:
    def __init__(self, path: StrPath) -> None:
        self._stored = Stored(path, _KIND)
        # The fingerprint of the thesaurus that they were made with.
        self.thesaurus: str = self._stored.facts["thesaurus"]

    def table(self, name: str) -> pd.DataFrame:
        """`senses`, `translations`, `attachment`, or one of `SCORE_TABLES`."""
        return pd.read_parquet(self._stored.folder / f"{name}.parquet")

    @cached_property
    def english(self) -> EnglishWordnet:
        return EnglishWordnet.load(self._stored.folder / FILE)

    @cached_property
    def senses(self) -> pd.DataFrame:
        """Likeliest first, without those that the dictionary has.

        It has `word`, its `count`, whether it is `missing` from the dictionary, the synset's `ili`
        and `row` in the English wordnet, and the `probability`.
        """
        return self.table("senses")

    @cached_property
    def rows_by_word(self) -> dict:
        """The rows of `senses`."""
        return self.senses.groupby("word").indices

    def probabilities(self, word: str) -> dict[str, float]:
        """Of each concept that is proposed for the word, by its ILI."""
        senses = self.senses.iloc[self.rows_by_word.get(word, [])]
        return dict(zip(senses.ili, senses.probability, strict=True))

    @cached_property
    def translations(self) -> dict[str, str]:
        """The nearest Croatian word of each English lemma that has a near one."""
        table = self.table("translations")
        return dict(zip(table.lemma.tolist(), table.word.tolist(), strict=True))


def write_links(
    path: StrPath, tables: dict[str, pd.DataFrame], english: EnglishWordnet, thesaurus: str | None
) -> None:
    with writing(path, _KIND) as out:
        for name, table in tables.items():
            table.to_parquet(out.folder / f"{name}.parquet", compression="zstd", index=False)
        english.save(out.folder / FILE)
        out.facts = {"thesaurus": thesaurus}
