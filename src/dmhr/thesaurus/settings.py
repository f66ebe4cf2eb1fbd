"""The settings that decide the thesaurus."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ThesaurusSettings:
    seed: int
    words: int
    min_count: int
