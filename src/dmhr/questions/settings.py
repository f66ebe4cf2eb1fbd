"""The settings that decide the questions."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class QuestionSettings:
    seed: int
    min_count: int
    bands: dict[str, int]  # where `low` and `high` begin
    subset: int
    draws: int
    search_depth: int
    max_form_similarity: float
    encoding: str = "utf-8"  # of ready-made questions and of exclusions
    dictionary_format: str | None = None
    dictionary_encoding: str = "utf-8"

    @classmethod
    def of(cls, settings: dict[str, Any]) -> "QuestionSettings":
        """A key that has no field here is an error, so that none can be lost."""
        own = settings["questions"] | {
            f"dictionary_{key}": value for key, value in settings["dictionary"].items()
        }
        elsewhere = ("file", "exclusions", "polysemy_bins", "dictionary_file")
        return cls(settings["seed"], **{key: own[key] for key in own if key not in elsewhere})
