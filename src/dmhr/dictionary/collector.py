"""Gathering what the rows of a file say into a dictionary, and counting what is skipped."""

from collections import defaultdict
from collections.abc import Iterable

from dmhr.core.spreadsheet import Row, Sheet
from dmhr.core.text import make_word
from dmhr.dictionary.entries import lemma_in, unusable
from dmhr.dictionary.model import Dictionary, Entry


class DictionaryCollector:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.pairs: set[tuple[str, str]] = set()
        self.senses: dict[str, set[str]] = defaultdict(set)  # anything that tells a word's apart

    def usable_words(self, row: Row, written: Iterable[str], pos: str) -> list[str]:
        """Those that a model can have a row for. The others are counted as skipped."""
        words = []
        for lemma in map(lemma_in, written):
            if reason := unusable(lemma, pos):
                self._sheet.skip(row, reason)
            else:
                words.append(make_word(lemma, pos))
        return words

    def finish(
        self, columns: list[str], synsets: dict[str, list[str]], entries: list[Entry], expected: str
    ) -> Dictionary:
        """`expected` describes the rows, for the error about a file that gives nothing.

        A table without a pair was misunderstood, while a wordnet may well have none.
        """
        paired = {word for pair in self.pairs for word in pair}
        words = sorted(paired.union(self.senses))
        return Dictionary(
            pairs=sorted(self.pairs),
            # A word that is only referred to has one sense.
            senses={word: len(self.senses.get(word, ())) or 1 for word in words},
            synsets=synsets,
            skipped=self._sheet.finish(len(words) if self.pairs or synsets else 0, expected),
            entries=entries,
            columns=columns,
        )
