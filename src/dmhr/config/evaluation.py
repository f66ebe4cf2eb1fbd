"""The settings of the dictionary, the questions, the statistics, the tasks and the thesaurus."""

from typing import Annotated, Final, Literal

from pydantic import Field

from dmhr.config.specs import File
from dmhr.config.values import Count, Counts, Distinct, Names, PositiveShare, Section


class DictionarySettings(Section):
    file: File | None
    format: str | None = None
    encoding: str = "utf-8"


class Bands(Section):
    """The counts at which the frequency bands `low` and `high` begin."""

    low: Count
    high: Count


class QuestionSettings(Section):
    file: File | None
    exclusions: File | None
    encoding: str
    min_count: Count
    bands: Bands
    subset: Count
    draws: Count
    search_depth: Count
    max_form_similarity: PositiveShare
    polysemy_bins: Counts


class StatisticsSettings(Section):
    resamples: Annotated[int, Field(ge=100)]
    dimensions: Counts


class ThesaurusSettings(Section):
    words: Count
    min_count: Count


OPEN_ENGLISH_WORDNET: Final = "oewn-2024"


class WordnetSettings(Section):
    ili_map: File | None
    english: Annotated[Literal["oewn-2024"] | File | None, Field(union_mode="left_to_right")] = (
        OPEN_ENGLISH_WORDNET
    )
    bilingual: File | None = None
    encoding: str = "utf-8"  # of the bilingual list


_Percent = Annotated[int, Field(ge=1, le=99)]


class AblationSettings(Section):
    models: Names
    sizes: Annotated[Distinct[_Percent], Field(min_length=1)]


class TaskSettings(Section):
    encoding: str
    word_pairs: dict[str, File]
    synonyms: dict[str, File]
    analogies: File | None
