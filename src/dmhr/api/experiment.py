"""A finished experiment, for use from Python. Every answer is a pandas table."""

import numpy as np
import pandas as pd

from dmhr.api import sketches
from dmhr.api.proposals import Proposals
from dmhr.api.usage import Usage
from dmhr.api.words import NEIGHBOUR_COLUMNS
from dmhr.core.progress import log
from dmhr.core.text import plain_verb, pos_of
from dmhr.errors import InputError
from dmhr.evaluation.answers import tie_margin


class Experiment(Proposals, Usage):
    """`Experiment("open")`, or a results folder. Without a name, the only real one in ./results.

    Words may be typed as lemmas, as inflected forms, or exactly, as in `kuća_N`.
    """

    def neighbours(
        self, text: str, model: str | None = None, top: int = 10, names: bool = False
    ) -> pd.DataFrame:
        """Names are left out, unless the word is one or `names` asks for them."""
        rows = self.neighbour_rows(self.word(text), model, top, names)
        return pd.DataFrame(rows, columns=NEIGHBOUR_COLUMNS)

    def similarity(self, first: str, second: str, model: str | None = None) -> float:
        pair = self.pair(first, second)
        own = self.model_for(pair, model)
        return float(own.compare(*(self.modelled(word, model, own) for word in pair))[0, 0])

    def shared_contexts(self, first: str, second: str, top: int = 10) -> pd.DataFrame:
        """The link-word pairs behind DM's cosine; without syntax, the words behind BOW's."""
        first, second = self.pair(first, second)
        pair = plain_verb(first), plain_verb(second)
        if self.has_tensor:
            return sketches.shared_contexts(self.tensor, *pair, top)
        bow = self.files.artefact("contexts/bow") if self.files.has("contexts/bow") else None
        return sketches.shared_window_words(bow, self.vocabulary, pair, top)

    def choose(self, target: str, candidates: list[str], model: str | None = None) -> pd.DataFrame:
        """Answer a synonym question. A candidate that the model lacks has no similarity."""
        word = self.word(target)
        self.modelled(word, model)
        rows = []
        for text in candidates:
            try:
                text = self.word(text, pos_of(word))
                score = self.similarity(word, text, model)
            except InputError as error:
                log.warning("%s", error)
                score = np.nan
            rows.append((text, score))
        table = pd.DataFrame(rows, columns=["word", "similarity"])
        best = table.similarity.max()
        return table.assign(chosen=table.similarity >= best - tie_margin(best))
