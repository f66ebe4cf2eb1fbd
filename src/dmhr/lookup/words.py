"""A finished experiment's words and models, which every look-up starts from."""

from functools import cached_property

import numpy as np

from dmhr.config.definitions import with_outside_text
from dmhr.core.files import StrPath
from dmhr.core.progress import log
from dmhr.core.storage import skip_reason
from dmhr.core.text import pos_of
from dmhr.errors import InputError
from dmhr.lookup.folder import RunFolder
from dmhr.lookup.readings import readings
from dmhr.models.model import Model
from dmhr.models.preference import best_built
from dmhr.tokens.vocabulary.words import Vocabulary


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

    def describe(self, model: str | None = None) -> str:
        """A model's name, with the parts of one that joins corpus and outside evidence."""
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

    def modelled(self, word: str, model: str | None) -> np.ndarray:
        if word not in self.model(model).index:
            raise InputError(f"{model or self.default_model} has no vector for {word}")
        return self.model(model).rows([word])

    def pair(self, first: str, second: str) -> tuple[str, str]:
        """Readings of the two, of the same part of speech if possible."""
        word = self.word(first)
        return word, self.word(second, pos_of(word))
