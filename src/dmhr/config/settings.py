"""Every setting of an experiment, as one typed model. config.yaml explains each of them."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field, field_validator

from dmhr.config.annotators import AnnotatorSettings, LemmaSettings
from dmhr.config.evaluation import (
    AblationSettings,
    DictionarySettings,
    QuestionSettings,
    StatisticsSettings,
    TaskSettings,
    ThesaurusSettings,
    WordnetSettings,
)
from dmhr.config.kinds import ModelGraph
from dmhr.config.models import AnyContext, AnyDefinition, EncoderDefinition
from dmhr.config.sources import FilterSettings, Source
from dmhr.config.specs import FileSpec, files_in
from dmhr.config.values import Count, Distinct, Name, Names, Positive, Section


class SampleSettings(Section):
    documents: Count


class VocabularySettings(Section):
    min_count: Count


class TensorSettings(Section):
    example_word: str
    example_tuples: Count


class SvdSettings(Section):
    tolerance: Annotated[float, Field(ge=0.00001, le=0.2)]


class ExplorerSettings(Section):
    words: Count


class Settings(Section):
    experiment: str
    description: str
    synthetic: bool
    mirror: str | None
    seed: Annotated[int, Field(ge=0, lt=2**31)]
    shard_mb: Positive
    sources: dict[str, Source]
    sample: SampleSettings
    filters: FilterSettings
    annotator: AnnotatorSettings
    lemmas: LemmaSettings
    vocabulary: VocabularySettings
    tensor: TensorSettings
    contexts: dict[Name, AnyContext]
    svd: SvdSettings
    models: Names
    definitions: dict[Name, AnyDefinition]
    dictionary: DictionarySettings
    questions: QuestionSettings
    statistics: StatisticsSettings
    tuning: dict[str, Distinct[Name]]
    thesaurus: ThesaurusSettings
    wordnet: WordnetSettings
    explorer: ExplorerSettings
    ablations: AblationSettings
    tasks: TaskSettings

    @field_validator("sources")
    @classmethod
    def _name_sources(cls, sources: dict[str, Source]) -> dict[str, Source]:
        return {name: source.model_copy(update={"name": name}) for name, source in sources.items()}

    def files(self) -> list[FileSpec]:
        """Every file that a setting names."""
        return [spec for _, spec in files_in(self)]

    def trials(self) -> list[str]:
        """The models that are listed under `tuning`, each once."""
        return list(dict.fromkeys(name for names in self.tuning.values() for name in names))

    def with_members(self, names: Iterable[str]) -> list[str]:
        """The named models and all that they are made of."""
        return self._graph().with_members(names)

    def with_outside_text(self, names: Iterable[str]) -> list[str]:
        """The named models that know text from outside the corpus, or have a part that does."""
        return list(filter(self._graph().knows_outside_text, names))

    def with_encoder(self, names: Iterable[str]) -> list[str]:
        """The named models that are an encoder, or have one among their parts."""
        return [name for name in names if self._encoders_in(name)]

    def with_labse(self, names: Iterable[str]) -> list[str]:
        """The same for LaBSE alone."""
        return [name for name in names if any(part.is_labse for part in self._encoders_in(name))]

    def _encoders_in(self, name: str) -> list[EncoderDefinition]:
        parts = [self.definitions[part] for part in self.with_members([name])]
        return [part for part in parts if isinstance(part, EncoderDefinition)]

    def _graph(self) -> ModelGraph:
        return ModelGraph(
            kind_of=lambda name: self.definitions[name].kind,
            members_of=lambda name: self.definitions[name].member_names,
        )
