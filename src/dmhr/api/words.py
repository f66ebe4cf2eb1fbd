"""A finished experiment's words and models, which every look-up starts from."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from dmhr.api.folder import RunFolder
from dmhr.api.search import Search
from dmhr.config.definitions import with_outside_text
from dmhr.core.files import StrPath
from dmhr.core.progress import log
from dmhr.core.storage import skip_reason
from dmhr.core.text import is_reflexive, lemma_of, plain_verb, pos_of
from dmhr.errors import InputError
from dmhr.models.model import Model
from dmhr.models.neighbours import nearest
from dmhr.models.preference import best_built
from dmhr.tokens.vocabulary.words import Vocabulary

if TYPE_CHECKING:
    from dmhr.index.reader import Index

VERB_MODEL = "verbs with and without se"
NEIGHBOUR_COLUMNS = ["word", "similarity", "count"]


class Words:
    def __init__(self, name: StrPath | None = None) -> None:
        self.files = RunFolder(name)
        self.folder, self.run = self.files.path, self.files.description
        self._models: dict[str, Model] = {}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.load(self.files.artefact("vocabulary"))

    @cached_property
    def default_model(self) -> str:
        """The best model that was built."""
        if name := best_built(self.run["settings"]["models"], self.files.model):
            return name
        raise InputError(f"{self.folder} has no model of meaning: see its tables/skipped.tsv")

    @property
    def outside_text(self) -> list[str]:
        """The models that know text from outside the corpus."""
        return with_outside_text(self.run["settings"], self.files.models)

    def describe(self, model: str | None = None, *words: str) -> str:
        """The name of the model for these words, with its parts if it has outside text."""
        if any(map(is_reflexive, words)):
            return VERB_MODEL
        name = model or self.default_model
        members = self.run["settings"]["definitions"].get(name, {}).get("members", ())
        parts = [part for part in members if not skip_reason(self.files.model(part))]
        return f"{name} = {' + '.join(parts)}" if parts and name in self.outside_text else name

    def model(self, name: str | None = None) -> Model:
        """Its `words`, and its memory-mapped `matrix`."""
        name = name or self.default_model
        if name not in self._models:
            self._models[name] = Model.load(self.files.model(name))
        return self._models[name]

    def newer(self, name: str, purpose: str) -> Path:
        """An artefact that runs of the first release lack."""
        if not self.files.has(name):
            raise InputError(
                f"{self.folder} was made by an earlier dmhr, and has no {purpose}. Run the "
                "experiment again, with `dmhr run`; text that is unchanged is not parsed again"
            )
        return self.files.artefact(name)

    @cached_property
    def index(self) -> "Index":
        from dmhr.index.reader import Index  # with pandas, which neighbours do without

        return Index(self.newer("corpus_index", "concordance"))

    @cached_property
    def search(self) -> Search:
        forms = self.files.artefact("forms.parquet")
        return Search(self.vocabulary, forms, lambda word: self.index.count_of(word))

    def count_of(self, word: str) -> int:
        return self.index.count_of(word) if is_reflexive(word) else self.vocabulary.count_of(word)

    def readings(self, text: str) -> list[str]:
        if found := self.search.readings(text):
            return found
        close = ", ".join(dict.fromkeys(map(lemma_of, self.search.guesses(text))))
        hint = f"; did you mean {close}?" if close else ""
        raise InputError(f"`{text.strip()}` is not in this corpus's vocabulary{hint}")

    def word(self, text: str, pos: str | None = None) -> str:
        """The likeliest reading, of this part of speech if there is one. Others are logged."""
        found = self.readings(text)
        chosen = next((word for word in found if pos_of(word) == pos), found[0])
        if len(found) > 1:
            options = ", ".join(f"{word} ({self.count_of(word):,})" for word in found)
            log.warning("`%s` can be %s. Showing %s.", text, options, chosen)
        if "_" not in text:
            for other in self.search.respellings(text)[:1]:
                if self.count_of(other) > self.count_of(chosen):
                    log.warning("Showing %s. Did you mean %s?", chosen, lemma_of(other))
        return chosen

    @cached_property
    def verbs(self) -> Model:
        """The model in which reflexive verbs are words of their own."""
        return Model.load(self.newer("reflexives", "reflexive verbs"))

    def model_for(self, words: Iterable[str], name: str | None) -> Model:
        if not any(map(is_reflexive, words)):
            return self.model(name)
        if name:
            raise InputError(f"{name} does not tell reflexive verbs apart: leave out the model")
        return self.verbs

    def modelled(self, word: str, name: str | None, model: Model | None = None) -> np.ndarray:
        model = model or self.model_for([word], name)
        if word not in model.index:
            raise InputError(f"{name or self.default_model} has no vector for {word}")
        return model.rows([word])

    def neighbour_rows(
        self, word: str, model: str | None, top: int, names: bool
    ) -> list[tuple[str, float, int]]:
        self.modelled(word, model)
        # A reflexive verb's plain one is no finding as its neighbour.
        left_out = {plain_verb(word)} - {word} or (() if names else self.vocabulary.names)
        ((_, found),) = nearest(self.model_for([word], model), [word], top, left_out)
        return [(other, similarity, self.count_of(other)) for other, similarity in found]

    def pair(self, first: str, second: str) -> tuple[str, str]:
        """Readings of the two, of the same part of speech if possible."""
        word = self.word(first)
        return word, self.word(second, pos_of(word))
