"""How often each of the papers' words has each headword. It is read without pandas."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pyarrow as pa

from dmhr.core.files import StrPath
from dmhr.core.storage import Stored
from dmhr.core.text import is_name

KIND = "map of words"
PAIRS_FILE = "pairs.arrow"


class Counted(NamedTuple):
    word: str
    tokens: int


class WordMap:
    """`table` has the columns `word`, `headword` and `count`, in the order of the words."""

    def __init__(self, path: StrPath) -> None:
        stored = Stored(path, KIND)
        file = pa.memory_map(str(stored.folder / PAIRS_FILE))
        self.table = pa.ipc.open_file(file).read_all()
        self._rows_in_order_of = {
            "word": range(len(self.table)),
            "headword": stored.array("rows_by_headword").data,
        }

    def headwords_of(self, word: str) -> list[Counted]:
        """The commonest first: `kamatan_A` gives `kamatni_A`. Empty if the corpus lacks it."""
        return self._partners(word, "word", "headword")

    def words_of(self, headword: str) -> list[Counted]:
        """The commonest first: `bojati se_V` gives `bojati_V`. Empty if the corpus lacks it."""
        return self._partners(headword, "headword", "word")

    def commonest_headwords(self, words: Iterable[str]) -> list[str | None]:
        """A name comes last however common it is, so `most_N` stays the bridge."""
        headwords = []
        for word in words:
            partners = [partner.word for partner in self.headwords_of(word)]
            headwords.append(min(partners, key=is_name, default=None))
        return headwords

    def commonest_words(self, headwords: Iterable[str]) -> list[str | None]:
        partners = map(self.words_of, headwords)
        return [words[0].word if words else None for words in partners]

    def _partners(self, text: str, column: str, partner_column: str) -> list[Counted]:
        texts, partners, counts = (self.table[name] for name in (column, partner_column, "count"))
        rows: Sequence[int] = self._rows_in_order_of[column]

        def text_at(row: int) -> str:
            return texts[row].as_py()

        start = bisect_left(rows, text, key=text_at)
        end = start
        while end < len(rows) and text_at(rows[end]) == text:
            end += 1
        counted = [Counted(partners[row].as_py(), counts[row].as_py()) for row in rows[start:end]]
        return sorted(counted, key=lambda partner: (-partner.tokens, partner.word))
