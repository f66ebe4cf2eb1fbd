"""A word's collocations by relation, alone and beside another word's."""

from collections import Counter
from collections.abc import Container

import numpy as np
import pandas as pd

from dmhr.core.text import is_reflexive
from dmhr.workbench.index import Index

COLUMNS = ["relation", "link", "word", "count", "logdice", "phrase", "example"]
_WORDINGS_READ = 300


class Collocations:
    """Every pair of a relation and a collocate that a word has."""

    def __init__(self, index: Index, word: str, selection: np.ndarray | None) -> None:
        self._index = index
        places = index.within(index.places(index.number(word)), selection)
        self.occurrences = len(places)
        self._own, self._other, self._via, kind = index.arcs(places)
        names = [name for name, _ in index.relations]
        relation = index.same_name[kind]
        keys = relation.astype(np.int64) << 32 | index.word[self._other]
        self._order = np.argsort(keys, kind="stable")
        keys, self._first, self.count = np.unique(
            keys[self._order], return_index=True, return_counts=True
        )
        self.relation, self.collocate, self._kind = keys >> 32, keys & 0xFFFFFFFF, kind
        self.totals = np.bincount(relation, minlength=len(names))
        others = index.counts_in(selection)[self.collocate]
        self.logdice = np.minimum(
            14 + np.log2(2 * self.count / (self.totals[self.relation] + others)), 14
        )

    def floor(self) -> int:
        """A collocation seen once is chance, unless the word is too rare for any other."""
        return 1 if self.occurrences < 30 else 2 if self.occurrences < 1000 else 3

    def best(
        self, relations: int, top: int, min_count: int | None, names: Container[str] = ()
    ) -> list[int]:
        """The strongest rows of the relations that have most such evidence. `names` come last."""
        rows = np.flatnonzero(self.count >= (min_count or self.floor()))
        words = self._index.words.take(self.collocate[rows]).to_pylist()
        rows = rows[np.lexsort((words, -self.logdice[rows], [word in names for word in words]))]
        weight = np.bincount(self.relation[rows], self.count[rows])
        order = np.argsort(-weight, kind="stable")[: min(relations, np.count_nonzero(weight))]
        return [row for relation in order for row in rows[self.relation[rows] == relation][:top]]

    def rows(self, rows: list[int]) -> list[tuple]:
        """With the values of `COLUMNS`."""
        index, found = self._index, []
        used: set[int] = set()
        for row, word in zip(rows, index.words.take(self.collocate[rows]).to_pylist(), strict=True):
            arcs = self._order[self._first[row] : self._first[row] + self.count[row]]
            relation, link = index.relations[self._kind[arcs[0]]]
            example = self._example(arcs, used)
            found.append(
                (
                    relation,
                    link,
                    word,
                    self.count[row],
                    self.logdice[row],
                    self._wording(arcs),
                    example,
                )
            )
        return found

    def _wording(self, arcs: np.ndarray) -> str:
        """The commonest forms of the two words, in their order and with their preposition."""
        index, arcs = self._index, arcs[:: len(arcs) // _WORDINGS_READ + 1]
        places = np.sort(np.stack([self._own[arcs], self._other[arcs], self._via[arcs]], 1))
        spellings = list(map(tuple, index.spelling[index.form[places]].tolist()))
        commonest = Counter(spellings).most_common(1)[0][0]
        own = dict(zip(places[spellings.index(commonest)].tolist(), commonest, strict=True))
        texts = {place: index.forms[form].as_py() for place, form in own.items()}
        for place in own:
            if "se" not in texts.values() and is_reflexive(index.words[index.word[place]].as_py()):
                texts[self._nearest_se(place)] = "se"
        words = [texts[place] for place in sorted(texts)]
        if words[0] == "se":  # a clitic cannot come first
            words[:2] = words[1], "se"
        paired = index.relations[self._kind[arcs[0]]][0] == "and/or"
        return (" i " if paired and len(words) == 2 else " ").join(words)

    def _nearest_se(self, verb: int) -> int:
        index = self._index
        (sentence,) = index.sentence_of(np.array([verb]))
        start, end = index.sentence_starts[sentence : sentence + 2]
        forms = index.lower_forms.take(index.form[start:end]).to_pylist()
        places = (place for place, form in enumerate(forms, start) if form == "se")
        return min(places, key=lambda place: abs(place - verb))

    def _example(self, arcs: np.ndarray, used: set[int]) -> str:
        index, own = self._index, self._own[arcs]
        sentences = index.sentence_of(own)
        # Words far apart are more often the parser's mistake.
        order = np.argsort(
            index.penalty[sentences] + 3 * np.abs(self._other[arcs] - own), kind="stable"
        )
        ranked = sentences[order[:3]].tolist()
        best = next((sentence for sentence in ranked if sentence not in used), ranked[0])
        used.add(best)
        return index.text(*index.sentence_starts[best : best + 2])


def difference(
    index: Index, words: tuple[str, str], selection: np.ndarray | None, relations: int, top: int
) -> pd.DataFrame:
    """Under each relation, the collocates typical of the first word, of both, and of the second."""
    sides = []
    for word in words:
        own = Collocations(index, word, selection)
        columns = {"relation": own.relation, "word": own.collocate, "count": own.count}
        sides.append(
            pd.DataFrame(columns | {"logdice": own.logdice, "enough": own.count >= own.floor()})
        )
    table = sides[0].merge(sides[1], "outer", ["relation", "word"], suffixes=("_first", "_second"))
    table = table[table.pop("enough_first").eq(True) | table.pop("enough_second").eq(True)]
    table = table.fillna({"count_first": 0, "count_second": 0}).astype(
        {"count_first": int, "count_second": int}
    )
    first, second = table.logdice_first.fillna(0), table.logdice_second.fillna(0)
    side = np.select([first - second > 2, second - first > 2], [0, 2], 1)
    weight = (table.count_first + table.count_second).groupby(table.relation).transform("sum")
    table = table.assign(side=side, weight=-weight, strength=-np.maximum(first, second))
    table = table.sort_values(["weight", "relation", "side", "strength", "word"])
    table = table[table.relation.isin(table.relation.unique()[:relations])]
    table = table.groupby(["relation", "side"]).head(top).reset_index(drop=True)
    named = [index.relations[number] for number in table.relation]
    return table.assign(
        typical_of=np.array([words[0], "both", words[1]])[table.side.to_numpy(int)],
        relation=[name for name, _ in named],
        link=[link for _, link in named],
        word=index.words.take(table.word.to_numpy(int)).to_pylist(),
    )[
        [
            "relation",
            "typical_of",
            "link",
            "word",
            "count_first",
            "count_second",
            "logdice_first",
            "logdice_second",
        ]
    ]
