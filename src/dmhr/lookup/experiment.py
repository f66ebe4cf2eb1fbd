"""A finished experiment, for use from Python. Every answer is a pandas table."""

from functools import cached_property

import numpy as np
import pandas as pd

from dmhr.core.progress import log
from dmhr.core.storage import skip_reason
from dmhr.core.text import pos_of
from dmhr.errors import InputError
from dmhr.evaluation.answers import tie_margin
from dmhr.lookup import sketches
from dmhr.lookup.examples import Examples
from dmhr.lookup.proposals import Proposals
from dmhr.models.neighbours import nearest
from dmhr.tensor.tensor import Tensor


class Experiment(Proposals):
    """`Experiment("open")`, or a results folder. Without a name, the only real one in ./results.

    Words may be typed as lemmas, as inflected forms, or exactly, as in `kuća_N`.
    """

    @cached_property
    def tensor(self) -> Tensor:
        return Tensor.load(self.files.artefact("tensor"))

    @property
    def has_tensor(self) -> bool:
        return self.files.has("tensor") and not skip_reason(self.files.artefact("tensor"))

    def neighbours(
        self, text: str, model: str | None = None, top: int = 10, names: bool = False
    ) -> pd.DataFrame:
        """Names are left out, unless the word is one or `names` asks for them."""
        word = self.word(text)
        self.modelled(word, model)
        ((_, found),) = nearest(
            self.model(model), [word], top, () if names else self.vocabulary.names
        )
        table = pd.DataFrame(found, columns=["word", "similarity"])
        return table.assign(count=table.word.map(self.vocabulary.count_of))

    def similarity(self, first: str, second: str, model: str | None = None) -> float:
        rows = (self.modelled(word, model) for word in self.pair(first, second))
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
        row, rows = self.modelled(word, model), []
        for text in candidates:
            try:
                text = self.word(text, pos_of(word))
                score = self.model(model).compare(row, self.modelled(text, model))[0, 0]
            except InputError as error:
                log.warning("%s", error)
                score = np.nan
            rows.append((text, score))
        table = pd.DataFrame(rows, columns=["word", "similarity"])
        best = table.similarity.max()
        return table.assign(chosen=table.similarity >= best - tie_margin(best))
