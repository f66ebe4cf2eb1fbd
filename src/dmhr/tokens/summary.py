"""What encoding one shard found, and what the shards together allow."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from dmhr.core.files import StrPath, read_json, write_json
from dmhr.errors import InputError


@dataclass
class ShardSummary:
    tokens: int = 0
    sentences: int = 0
    malformed_sentences: int = 0
    skipped: dict[str, int] = field(default_factory=Counter)  # by reason
    skipped_examples: list[str] = field(default_factory=list)
    schemes: dict[str, str] = field(default_factory=dict)  # each with the first file that has it
    # Tokens that have no document, no paragraph or no syntax.
    tokens_without: dict[str, int] = field(default_factory=Counter)

    @property
    def scheme(self) -> str | None:
        return next(iter(self.schemes), None)

    def save(self, path: StrPath) -> None:
        write_json(path, vars(self))

    @classmethod
    def load(cls, path: StrPath) -> "ShardSummary":
        return cls(**read_json(path))


def require_one_scheme(schemes: dict[str, str]) -> None:
    if len(schemes) > 1:
        both = " and ".join(f"{file} has {scheme}" for scheme, file in schemes.items())
        raise InputError(f"One corpus needs one label scheme, but {both} labels")


def find_lacks(summaries: Iterable[tuple[str, ShardSummary]]) -> dict[str, str]:
    """Each annotation that the corpus lacks, with the reason. Summaries come with their sources.

    What any source lacks, the corpus lacks: a model is never built on a part of it.
    """
    sources_without: dict[str, list[str]] = defaultdict(list)
    schemes: dict[str, str] = {}
    for source, summary in summaries:
        for scheme, file in summary.schemes.items():
            schemes.setdefault(scheme, f"{file} (source {source})")
        for annotation, tokens in summary.tokens_without.items():
            if tokens and source not in sources_without[annotation]:
                sources_without[annotation].append(source)
    require_one_scheme(schemes)
    return {
        annotation: f"the corpus lacks {annotation} (in source {', '.join(sources)})"
        for annotation, sources in sources_without.items()
    }
