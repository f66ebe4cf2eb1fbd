"""A finished experiment, for use from Python. Every answer is a pandas table."""

from functools import cached_property

import numpy as np
import pandas as pd

from dmhr.core.files import StrPath
from dmhr.core.progress import log
from dmhr.core.storage import skip_reason
from dmhr.core.text import lemma_of, pos_of
from dmhr.errors import InputError
from dmhr.evaluation.answers import tie_margin
from dmhr.evaluation.results import load_dictionary_pairs
from dmhr.lookup import sketches
from dmhr.lookup.examples import Examples
from dmhr.lookup.folder import RunFolder
from dmhr.lookup.neighbours import nearest
from dmhr.lookup.readings import readings
from dmhr.models.model import Model
from dmhr.tensor.tensor import Tensor
from dmhr.tokens.vocabulary.words import Vocabulary

_PREFERRED = ("BEST", "DM", "BOW-LMI", "LSA500P")


class Experiment:
    """`Experiment("open")`, or a results folder. Without a name, the only real one in ./results.

    Words may be typed as lemmas, as inflected forms, or exactly, as in `kuća_N`.
    """

    def __init__(self, name: StrPath | None = None) -> None:
        self.files = RunFolder(name)
        self.folder, self.run = self.files.path, self.files.description
        self._models: dict[str, Model] = {}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.load(self.files.artefact("vocabulary"))

    @cached_property
    def tensor(self) -> Tensor:
        return Tensor.load(self.files.artefact("tensor"))

    @property
    def has_tensor(self) -> bool:
        return self.files.has("tensor") and not skip_reason(self.files.artefact("tensor"))

    @property
    def default_model(self) -> str:
        """The best model that this corpus could give."""
        listed = [name for name in self.run["settings"]["models"] if name != "FREQ"]
        for name in [*(name for name in _PREFERRED if name in listed), *listed]:
            if not skip_reason(self.files.model(name)):
                return name
        raise InputError(f"{self.folder} has no model of meaning: see its tables/skipped.tsv")

    def model(self, name: str | None = None) -> Model:
        """Its `words`, and its memory-mapped `matrix`."""
        name = name or self.default_model
        if name not in self._models:
            self._models[name] = Model.load(self.files.model(name))
        return self._models[name]

    def readings(self, text: str) -> list[str]:
        return readings(text, self.vocabulary, self.files.artefact("forms.parquet"))

    def word(self, text: str, pos: str | None = None) -> str:
        """The likeliest reading, of this part of speech if there is one. Others are logged."""
        found = self.readings(text)
        chosen = next((word for word in found if pos_of(word) == pos), found[0])
        if len(found) > 1:
            options = ", ".join(f"{word} ({self.vocabulary.count_of(word):,})" for word in found)
            log.warning("`%s` can be %s. Showing %s.", text, options, chosen)
        return chosen

    def _modelled(self, word: str, model: str | None) -> np.ndarray:
        if word not in self.model(model).index:
            raise InputError(f"{model or self.default_model} has no vector for {word}")
        return self.model(model).rows([word])

    def pair(self, first: str, second: str) -> tuple[str, str]:
        """Readings of the two, of the same part of speech if possible."""
        word = self.word(first)
        return word, self.word(second, pos_of(word))

    def neighbours(
        self, text: str, model: str | None = None, top: int = 10, names: bool = False
    ) -> pd.DataFrame:
        """Names are left out, unless the word is one or `names` asks for them."""
        word = self.word(text)
        self._modelled(word, model)
        ((_, found),) = nearest(
            self.model(model), [word], top, () if names else self.vocabulary.names
        )
        table = pd.DataFrame(found, columns=["word", "similarity"])
        return table.assign(count=table.word.map(self.vocabulary.count_of))

    def similarity(self, first: str, second: str, model: str | None = None) -> float:
        rows = (self._modelled(word, model) for word in self.pair(first, second))
        return float(self.model(model).compare(*rows)[0, 0])

    def shared_contexts(self, first: str, second: str, top: int = 10) -> pd.DataFrame:
        """The link-word pairs behind DM's cosine; without syntax, the words behind BOW's."""
        pair = self.pair(first, second)
        if self.has_tensor:
            return sketches.shared_contexts(self.tensor, *pair, top)
        bow = self.files.artefact("contexts/bow") if self.files.has("contexts/bow") else None
        return sketches.shared_window_words(bow, self.vocabulary, pair, top)

    def sketch(
        self, text: str, links: int = 8, top: int = 5, examples: bool = True
    ) -> pd.DataFrame:
        word = self.word(text)
        table = sketches.sketch(self.tensor, word, links, top)
        if examples:
            tuples = [(word, row.link, row.word) for row in table.itertuples()]
            table["example"] = self._examples.sentences(tuples)
        return table

    @cached_property
    def _examples(self) -> Examples:
        return Examples(self.files.artefact)

    def difference(self, first: str, second: str, top: int = 8) -> pd.DataFrame:
        return sketches.difference(self.tensor, *self.pair(first, second), top)

    def choose(self, target: str, candidates: list[str], model: str | None = None) -> pd.DataFrame:
        """Answer a synonym question. A candidate that the model lacks has no similarity."""
        word = self.word(target)
        row, rows = self._modelled(word, model), []
        for text in candidates:
            try:
                text = self.word(text, pos_of(word))
                score = self.model(model).compare(row, self._modelled(text, model))[0, 0]
            except InputError as error:
                log.warning("%s", error)
                score = np.nan
            rows.append((text, score))
        table = pd.DataFrame(rows, columns=["word", "similarity"])
        best = table.similarity.max()
        return table.assign(chosen=table.similarity >= best - tie_margin(best))

    def candidates(
        self, text: str | None = None, model: str | None = None, top: int = 20
    ) -> pd.DataFrame:
        """Likely synonyms that the dictionary lacks: of one word, or the best pairs of all.

        The best pairs are mutual near neighbours among the 5,000 most frequent content words.
        """
        listed = load_dictionary_pairs(self.files.artefact("questions"))
        known = set(map(frozenset, listed.map(lemma_of).itertuples(index=False)))
        if text:
            word = self.word(text)
            self._modelled(word, model)
            found = dict(
                nearest(self.model(model), [word], top + sum(lemma_of(word) in k for k in known))
            )
            rows = [(word, *neighbour) for neighbour in found[word]]
        else:
            found = dict(nearest(self.model(model), frequent_words(self.vocabulary, 5000), 3))
            rows = [
                (word, other, score)
                for word, neighbours in found.items()
                for other, score in neighbours
                if word < other and word in dict(found.get(other, ()))
            ]
        new = [row for row in rows if frozenset(map(lemma_of, row[:2])) not in known]
        new.sort(key=lambda row: -row[2])
        return pd.DataFrame(new[:top], columns=["word", "candidate", "similarity"])


def frequent_words(vocabulary: Vocabulary, top: int) -> list[str]:
    order = np.argsort(-vocabulary.counts, kind="stable")
    return [
        vocabulary.words[row] for row in order[np.isin(vocabulary.pos[order], list("NAVR"))][:top]
    ]
