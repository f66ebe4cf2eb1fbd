"""A finished run's models, and which of them is the default."""

from functools import cached_property

from dmhr.api.run import Run
from dmhr.core.storage import skip_reason
from dmhr.core.text import is_reflexive
from dmhr.errors import InputError
from dmhr.models.columns import in_column
from dmhr.models.model import Model
from dmhr.models.preference import best_built, by_preference


class Models:
    """Wherever a model's name may be None, it stands for the default model."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._loaded: dict[str, Model] = {}
        self._in_other_column: dict[str, Model] = {}

    @cached_property
    def default(self) -> str:
        """The best model that was built."""
        self._run.files.require_models()
        if name := best_built(self._run.recorded.models, self._run.files.model):
            return name
        raise InputError(f"{self._run.folder} has no model of meaning: see its tables/skipped.tsv")

    @property
    def best_dense(self) -> str | None:
        self._run.files.require_models()
        return best_built(self._run.recorded.models, self._run.files.model, dense=True)

    @cached_property
    def built(self) -> list[str]:
        """The experiment's models, the best first, without the baseline of frequency."""
        listed = [name for name in self._run.recorded.models if name != "FREQ"]
        return [name for name in by_preference(listed) if self._was_built(name)]

    @property
    def with_outside_text(self) -> list[str]:
        """The models that know text from outside the corpus."""
        return self._run.recorded.outside

    def load(self, name: str | None = None) -> Model:
        name = name or self.default
        if name not in self._loaded:
            self._loaded[name] = Model.load(self._run.files.model(name))
        return self._loaded[name]

    def in_column(self, name: str | None, column: str) -> Model:
        """The model under the papers' words or under headwords, whichever it counted itself."""
        name, vocabulary = name or self.default, self._run.vocabulary_of(column)
        if self.load(name).column == vocabulary.column:
            return self.load(name)
        if name not in self._in_other_column:
            self._in_other_column[name] = in_column(self.load(name), vocabulary, self._run.word_map)
        return self._in_other_column[name]

    def for_words(self, words: list[str], name: str | None) -> Model:
        """The model, which must have a vector for each of these words."""
        model = self.load(name)
        for word in words:
            self.require_vector(word, model, name)
        return model

    def require_vector(self, word: str, model: Model, name: str | None = None) -> None:
        if word in model.index:
            return
        name = name or self.default
        if is_reflexive(word) and model.column == "word":
            raise InputError(f"{name} does not tell reflexive verbs apart: leave out the `se`")
        raise InputError(f"{name} has no vector for {word}")

    def describe(self, name: str | None = None) -> str:
        """The model's name, with its parts if it has outside text: `HYBRID = BEST + SPACY`."""
        name = name or self.default
        if name not in self.with_outside_text:
            return name
        members = self._run.recorded.members[name]
        parts = [member for member in members if self._was_built(member)]
        return f"{name} = {' + '.join(parts)}" if parts else name

    def _was_built(self, name: str) -> bool:
        return not skip_reason(self._run.files.model(name))
