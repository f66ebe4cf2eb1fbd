"""Inputs and settings of the jobs that take the sources to token tables and a vocabulary."""

from dataclasses import replace
from pathlib import Path
from typing import TypedDict, get_args

from dmhr.config.fingerprints import digest
from dmhr.config.sources import FilterName, FilterSettings, ReadOptions
from dmhr.core.filenames import is_packed
from dmhr.runner.parts import CorpusPart, lasting_names, safe_name
from dmhr.runner.plan import UNFILTERED, Plan, RuleInput, RuleInputs, Wildcards, column_of

# One reader keeps about eight workers busy, and a small part is not worth starting them.
_MOST_FILTER_THREADS = 8
_BYTES_PER_FILTER_THREAD = 8 * 2**20
_MOST_LEMMA_THREADS = 8
_TOKENS_PER_LEMMA_THREAD = 5_000_000
# For the smallest corpus, and for one of the papers' size.
_MB_TO_CHOOSE_LEMMAS, _MB_TO_SPELL_LEMMAS = (1000, 12000), (700, 6000)
_MB_PER_LEMMA_THREAD = 400
# A corpus's scans and surveys take as much disk as its token tables. Those of a small one stay,
# so that new corrections or files need not parse it again.
_MOST_TOKENS_WITH_SCANS_KEPT = 200e6


class ReadingJob(TypedDict):
    source: str
    labels: list[str]
    content: str  # a hash of the files, which is here to rerun the job when they change
    reading: ReadOptions


class ScatterJob(ReadingJob):
    buckets: int


class FilterJob(ReadingJob):
    bucket: int | None
    filters: FilterSettings


class DivideJob(ReadingJob):
    shards: int


class LemmaJob(TypedDict):
    chosen: list[bool]  # for each shard, whether its lemmas are chosen or stay its own


class CorrectionsJob(TypedDict):
    corrections: str | None  # their identity
    encoding: str


class IndexJob(TypedDict):
    sources: list[str]  # one for each shard
    file_names: dict[str, str]  # the lasting names of files, where they differ from the labels
    excluded: int  # files


class VocabularyJob(TypedDict):
    column: str
    min_count: int
    sources: list[str]  # one for each shard


def _scattered_name(part: CorpusPart, label: str) -> str:
    return f"{safe_name(part.source, dots=False)}.{safe_name(label)}"


class CorpusJobs:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.settings = plan, plan.settings
        self.filtered = [part for part in plan.parts.values() if not part.parsed]
        self.keeps_scans = plan.estimated_tokens() <= _MOST_TOKENS_WITH_SCANS_KEPT
        # Each file of a regrouped source is scattered by a job of its own, as a part of one file.
        self._scattered: dict[str, CorpusPart] = {}
        for part in self.filtered:
            if part.buckets and part.bucket == 0:
                for spec, label in zip(part.files, part.labels, strict=True):
                    alone = replace(part, files=[spec], labels=[label])
                    self._scattered[_scattered_name(part, label)] = alone

    def _paths(self, part: CorpusPart) -> list[str]:
        return [self.plan.path_of(spec) for spec in part.files]

    def _how_to_read(self, part: CorpusPart) -> ReadingJob:
        return {
            "source": part.source,
            "labels": part.labels,
            "content": digest([self.plan.identity(spec) for spec in part.files], 32),
            "reading": part.reading,
        }

    def scatter_input(self, wildcards: Wildcards) -> list[str]:
        return self._paths(self._scattered[wildcards.file])

    def scatter_settings(self, wildcards: Wildcards) -> ScatterJob:
        part = self._scattered[wildcards.file]
        return {**self._how_to_read(part), "buckets": part.buckets}

    def filter_inputs(self, wildcards: Wildcards) -> RuleInputs:
        part = self.plan.parts[wildcards.part]
        if not part.buckets:
            return {"files": self._paths(part)}
        stems = [f"{self.plan.out}/scattered/{_scattered_name(part, name)}" for name in part.labels]
        return {
            "files": [f"{stem}.zst" for stem in stems],
            "indexes": [f"{stem}.index.json" for stem in stems],
            "skipped": [f"{stem}.drops.json" for stem in stems],
        }

    def filter_settings(self, wildcards: Wildcards) -> FilterJob:
        part, filters = self.plan.parts[wildcards.part], self.settings.filters
        if wildcards.variant == UNFILTERED:
            filters = filters.model_copy(update={"disabled": list(get_args(FilterName))})
        bucket = part.bucket if part.buckets else None
        return {**self._how_to_read(part), "bucket": bucket, "filters": filters}

    def filter_threads(self, wildcards: Wildcards) -> int:
        part = self.plan.parts[wildcards.part]
        if part.reading.unique_sentences:  # one process must see them all
            return 1
        size = sum(spec.bytes for spec in part.files)
        return min(_MOST_FILTER_THREADS, 1 + size // _BYTES_PER_FILTER_THREAD)

    def copies(self, wildcards: Wildcards) -> list[str]:
        """With this input, a new file makes every shard look its blocks up in the cache again."""
        if wildcards.variant == UNFILTERED or "copy" in self.settings.filters.disabled:
            return []
        return [f"{self.plan.out}/{wildcards.variant}copies.txt"]

    def _annotated(self, part: CorpusPart, variant: str) -> list[str]:
        """The CoNLL files that hold the part: one for each shard, if it was parsed here."""
        folder = f"{self.plan.out}/{variant}"
        if part.parsed:
            return self._paths(part)
        if not part.annotate:
            return [f"{folder}filtered/{part.name}.conllu.zst"]
        return [f"{folder}parsed/{shard}.conllu.zst" for shard in part.shard_names]

    def lemma_settings(self) -> LemmaJob:
        parts = self.plan.parts.values()
        return {
            "chosen": [self.plan.chooses_lemmas(part) for part in parts for _ in part.shard_names]
        }

    def lemma_threads(self, wildcards: Wildcards) -> int:
        """All later jobs wait for this one, so it may take every core."""
        if not any(self.lemma_settings()["chosen"]):
            return 1
        threads = 1 + int(self.plan.estimated_tokens()) // _TOKENS_PER_LEMMA_THREAD
        return min(threads, _MOST_LEMMA_THREADS)

    def lemma_memory(self, wildcards: Wildcards, threads: int, attempt: int) -> int:
        chooses = any(self.lemma_settings()["chosen"])
        needed = self.plan.megabytes(*(_MB_TO_CHOOSE_LEMMAS if chooses else _MB_TO_SPELL_LEMMAS))
        return attempt * (needed + _MB_PER_LEMMA_THREAD * (threads - 1))

    def divide_inputs(self, wildcards: Wildcards) -> list[str]:
        return self._annotated(self.plan.parts[wildcards.part], variant="")

    def divide_settings(self, wildcards: Wildcards) -> DivideJob:
        part = self.plan.parts[wildcards.part]
        return {**self._how_to_read(part), "shards": part.shards}

    def scan_inputs(self, wildcards: Wildcards) -> RuleInputs:
        plan = self.plan
        part, folder = plan.parts[wildcards.part], f"{plan.out}/{wildcards.variant}"
        files = self._annotated(part, wildcards.variant)
        inputs: RuleInputs = {"conll": [files[int(wildcards.shard)]] if part.annotate else files}
        if part.parsed and part.shards > 1 and any(map(is_packed, part.labels)):
            inputs["divided"] = f"{plan.out}/divided/{part.name}"
        if not (part.parsed or part.annotate):
            inputs["blocks"] = f"{folder}filtered/{part.name}.blocks.tsv"
            inputs["copies"] = self.copies(wildcards)
        return inputs

    def scan_settings(self, wildcards: Wildcards) -> ReadingJob | dict[str, str]:
        """Only the user's own CoNLL files have not been read by an earlier job."""
        part = self.plan.parts[wildcards.part]
        return self._how_to_read(part) if part.parsed else {}

    def chosen_lemmas(self, wildcards: Wildcards) -> RuleInput:
        is_chosen = self.plan.chooses_lemmas(self.plan.parts[wildcards.part])
        return f"{self.plan.out}/{wildcards.variant}lemmas" if is_chosen else []

    def corrections_settings(self) -> CorrectionsJob:
        lemmas = self.settings.lemmas
        return {"corrections": self.plan.identity(lemmas.corrections), "encoding": lemmas.encoding}

    def shard_folders(self, folder: str, wildcards: Wildcards) -> list[str]:
        parent = f"{self.plan.out}/{wildcards.variant}{folder}"
        return [f"{parent}/{shard}" for shard in self.plan.shards(wildcards.variant)]

    def index_settings(self) -> IndexJob:
        file_names = {}
        for source in self.settings.sources.values():
            for label, name in lasting_names(source).items():
                if name != label:
                    file_names[f"{source.name}/{label}"] = f"{source.name}/{name}"
        return {
            "sources": list(self.plan.shards("").values()),
            "file_names": file_names,
            "excluded": sum(len(source.exclude) for source in self.settings.sources.values()),
        }

    def tuple_shards(self, wildcards: Wildcards) -> list[str]:
        return self.plan.sharded(f"{wildcards.column}tuples", "parquet", wildcards.variant)

    def vocabulary_settings(self, wildcards: Wildcards) -> VocabularyJob:
        min_count = self.settings.vocabulary.min_count
        if wildcards.variant.startswith("ablations/size-"):
            # A smaller corpus gets a threshold to match, so that the same words stay in.
            percent = int(Path(wildcards.variant).name.removeprefix("size-"))
            min_count = max(1, round(min_count * percent / 100))
        sources = list(self.plan.shards(wildcards.variant).values())
        return {"column": column_of(wildcards), "min_count": min_count, "sources": sources}
