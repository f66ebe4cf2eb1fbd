"""A word's collocations by relation."""

import numpy as np

from dmhr.core.arrays import first_rows, offsets, run_starts
from dmhr.core.hashing import mix
from dmhr.core.text import is_reflexive
from dmhr.index.parts import Subcorpus
from dmhr.index.reader import Index

COLUMNS = ["relation", "link", "word", "count", "logdice", "phrase", "example"]
_ARCS_READ = 300  # of one collocation, for its wording and its example
_MIXERS = mix(np.arange(3, dtype=np.uint64))  # make one key of three spellings


class Collocations:
    """Every pair of a relation and a collocate that a word has, sorted by the two."""

    def __init__(self, index: Index, word: str, part: Subcorpus | None) -> None:
        self._index, self._part, number = index, part, index.number(word)
        self._counts = index.counts_in(part)
        self.occurrences = int(self._counts[number]) if number >= 0 else 0
        (self.relation, self.collocate, self.count), self._arcs = index.collocations(number)
        self._starts = offsets(self.count)
        if part and len(self.count):
            held = part.holds(self._arcs[0])
            self.count = np.add.reduceat(held, self._starts[:-1], dtype=np.uint32)
        firsts = run_starts(self.relation)
        self._totals = np.zeros(len(index.relations), np.int64)
        self._totals[self.relation[firsts]] = np.add.reduceat(self.count, firsts)

    def floor(self) -> int:
        """A collocation seen once is chance, unless the word is too rare for any other."""
        return 1 if self.occurrences < 30 else 2 if self.occurrences < 1000 else 3

    def logdice(self, rows: np.ndarray) -> np.ndarray:
        both = self._totals[self.relation[rows]] + self._counts[self.collocate[rows]]
        return np.minimum(14 + np.log2(2.0 * self.count[rows] / both), 14)

    def best(
        self, relations: int, top: int, min_count: int | None, is_name: np.ndarray | None = None
    ) -> list[int]:
        """The strongest rows of the relations that have most such evidence. Names come last."""
        rows, found = np.flatnonzero(self.count >= (min_count or self.floor())), []
        firsts = run_starts(self.relation[rows])
        weights, groups = (
            np.add.reduceat(self.count[rows], firsts, dtype=int),
            np.split(rows, firsts[1:]),
        )
        for group in np.argsort(-weights, kind="stable")[:relations]:
            own = groups[group]
            weakness = -self.logdice(own)
            if is_name is not None:
                weakness += 100 * is_name[self.collocate[own]]
            found += own[first_rows([weakness.__getitem__], top)].tolist()
        return found

    def rows(self, rows: list[int], examples: bool = True) -> list[tuple]:
        """With the values of `COLUMNS`."""
        found, used = [], set[int]()
        for row, logdice in zip(rows, self.logdice(np.array(rows, int)), strict=True):
            places, (relation, link) = self._sample(row), self._index.relations[self.relation[row]]
            word = self._index.words[self.collocate[row]].as_py()
            texts = self._wording(places, relation), self._example(places, used) if examples else ""
            found.append((relation, link, word, int(self.count[row]), logdice, *texts))
        return found

    def _sample(self, row: int) -> np.ndarray:
        """For each of the row's arcs, the places of the word, its collocate and its preposition."""
        own, other, via = (column[slice(*self._starts[row : row + 2])] for column in self._arcs)
        step = int(self.count[row]) // _ARCS_READ + 1
        taken = (
            np.flatnonzero(self._part.holds(own))[::step] if self._part else slice(0, None, step)
        )
        places = own[taken].astype(np.int64)
        return np.column_stack([places, places + other[taken], places + via[taken]])

    def _wording(self, places: np.ndarray, relation: str) -> str:
        """The commonest forms of the two words, in their order and with their preposition."""
        index, places = self._index, np.sort(places)
        spellings = index.arrays["type_spelling"].take(index.type_at(places))
        keys = spellings.view(np.uint32) @ _MIXERS
        ordered = np.sort(keys)
        first = (ordered.searchsorted(keys, "right") - ordered.searchsorted(keys)).argmax()
        own = dict(zip(places[first].tolist(), spellings[first].tolist(), strict=True))
        texts = {place: index.forms[kind].as_py() for place, kind in own.items()}
        for place in own:
            if "se" not in texts.values() and is_reflexive(str(index.words[index.word_at(place)])):
                texts[self._nearest_se(place)] = "se"
        words = [texts[place] for place in sorted(texts)]
        if words[0] == "se":  # a clitic cannot come first
            words[:2] = words[1], "se"
        return (" i " if relation == "and/or" and len(words) == 2 else " ").join(words)

    def _nearest_se(self, verb: int) -> int:
        index = self._index
        (sentence,) = index.sentence_of(np.array([verb]))
        start, end = index.sentence_starts[sentence : sentence + 2]
        forms = index.forms.take(index.type_at(slice(start, end))).to_pylist()
        places = (place for place, form in enumerate(forms, start) if form.lower() == "se")
        return min(places, key=lambda place: abs(place - verb))

    def _example(self, places: np.ndarray, used: set[int]) -> str:
        index = self._index
        sentences = index.sentence_of(places[:, 0])
        # Words far apart are more often the parser's mistake.
        penalty = index.arrays["penalty"][sentences] + 3 * np.abs(places[:, 1] - places[:, 0])
        ranked = sentences[np.argsort(penalty, kind="stable")[:3]].tolist()
        best = next((sentence for sentence in ranked if sentence not in used), ranked[0])
        used.add(best)
        return index.sentence(best)
