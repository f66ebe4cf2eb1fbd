"""Inputs and settings of the jobs that take the sources to token tables and a vocabulary."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from dmhr.config.fingerprints import digest
from dmhr.config.sources import ReadOptions
from dmhr.core.filenames import is_packed
from dmhr.corpus.drops import FILTERS
from dmhr.runner.parts import Part, safe_name
from dmhr.runner.plan import UNFILTERED, Plan, Wildcards


def _scattered_name(part: Part, label: str) -> str:
    return f"{safe_name(part.source, dots=False)}.{safe_name(label)}"


class CorpusJobs:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.filtered = [part for part in plan.parts.values() if not part.parsed]
        self._chosen = list(filter(plan.chooses_lemmas, plan.parts.values()))
        # Each file of a regrouped source, as a part of that source and the file's index in it.
        self._scattered = {
            _scattered_name(part, label): (part, index)
            for part in self.filtered
            if part.buckets and part.bucket == 0
            for index, label in enumerate(part.labels)
        }

    def _how_to_read(self, part: Part) -> dict[str, Any]:
        return {
            "source": part.source,
            "labels": part.labels,
            "content": digest([self.plan.identity(spec) for spec in part.files], 32),
            "reading": part.reading,
        }

    def scatter_input(self, wildcards: Wildcards) -> str:
        part, index = self._scattered[wildcards.file]
        return self.plan.located(part.files[index])

    def scatter_settings(self, wildcards: Wildcards) -> dict[str, Any]:
        part, index = self._scattered[wildcards.file]
        alone = replace(part, files=[part.files[index]], labels=[part.labels[index]])
        return self._how_to_read(alone) | {"buckets": part.buckets}

    def filter_inputs(self, wildcards: Wildcards) -> dict[str, list[str]]:
        part = self.plan.parts[wildcards.part]
        if not part.buckets:
            return {"files": [self.plan.located(spec) for spec in part.files]}
        stems = [f"{self.plan.out}/scattered/{_scattered_name(part, name)}" for name in part.labels]
        endings = {"files": "zst", "indexes": "index.json", "skipped": "drops.json"}
        return {key: [f"{stem}.{ending}" for stem in stems] for key, ending in endings.items()}

    def filter_settings(self, wildcards: Wildcards) -> dict[str, Any]:
        part = self.plan.parts[wildcards.part]
        off = {"disabled": list(FILTERS)} if wildcards.variant == UNFILTERED else {}
        return self._how_to_read(part) | {
            "bucket": part.bucket if part.buckets else None,
            "filters": self.plan.settings["filters"] | off,
        }

    def filter_threads(self, wildcards: Wildcards) -> int:
        """One reader keeps about eight workers busy; a small part is not worth starting them."""
        part = self.plan.parts[wildcards.part]
        if part.reading.unique_sentences:  # one process must see them all
            return 1
        size = sum(spec.bytes for spec in part.files)
        return min(8, 1 + size // (8 * 2**20))

    def copies(self, wildcards: Wildcards) -> list[str]:
        """With this input, a new file makes every shard look its blocks up in the cache again."""
        if wildcards.variant == UNFILTERED or "copy" in self.plan.settings["filters"]["disabled"]:
            return []
        return [f"{self.plan.out}/{wildcards.variant}copies.txt"]

    def _annotated(self, part: Part, variant: str) -> list[str]:
        """The CoNLL files that hold the part: one for each shard, if it was parsed here."""
        folder = f"{self.plan.out}/{variant}"
        if part.parsed:
            return [self.plan.located(spec) for spec in part.files]
        if not part.annotate:
            return [f"{folder}filtered/{part.name}.conllu.zst"]
        shards = range(part.shards)
        return [f"{folder}parsed/{part.name}/{n}-of-{part.shards}.conllu.zst" for n in shards]

    def lemma_inputs(self, wildcards: Wildcards) -> list[str]:
        return [file for part in self._chosen for file in self._annotated(part, wildcards.variant)]

    def lemma_settings(self) -> dict[str, Any]:
        readings = [
            part.reading if part.parsed else ReadOptions()
            for part in self._chosen
            for _ in self._annotated(part, "")
        ]
        given = [self._how_to_read(part) for part in self._chosen if part.parsed]
        return {"readings": readings, "content": digest(given, 32)}

    def divide_inputs(self, wildcards: Wildcards) -> list[str]:
        return self._annotated(self.plan.parts[wildcards.part], "")

    def divide_settings(self, wildcards: Wildcards) -> dict[str, Any]:
        part = self.plan.parts[wildcards.part]
        return self._how_to_read(part) | {"shards": part.shards}

    def encode_inputs(self, wildcards: Wildcards) -> dict[str, Any]:
        plan = self.plan
        part, folder = plan.parts[wildcards.part], f"{plan.out}/{wildcards.variant}"
        files = self._annotated(part, wildcards.variant)
        inputs = {
            "conll": [files[int(wildcards.shard)]] if part.annotate else files,
            "lemmas": f"{folder}lemmas" if plan.chooses_lemmas(part) else [],
            "corrections": plan.located(plan.corrections),
        }
        if part.parsed and part.shards > 1 and any(map(is_packed, part.labels)):
            inputs["divided"] = f"{plan.out}/divided/{part.name}"
        if not (part.parsed or part.annotate):
            inputs["blocks"] = f"{folder}filtered/{part.name}.blocks.tsv"
            inputs["copies"] = self.copies(wildcards)
        return inputs

    def encode_settings(self, wildcards: Wildcards) -> dict[str, Any]:
        plan, part = self.plan, self.plan.parts[wildcards.part]
        own = {"corrections": plan.identity(plan.corrections)}
        own["encoding"] = plan.settings["lemmas"]["encoding"]
        return own | self._how_to_read(part) if part.parsed else own

    def origins(self) -> list[tuple[str, str]]:
        """Each shard's source, and its file if it has only one."""
        return [
            (part.source, part.labels[0] if len(part.labels) == 1 else "")
            for part in self.plan.parts.values()
            for _ in range(part.shards)
        ]

    def vocabulary_settings(self, wildcards: Wildcards) -> dict[str, Any]:
        min_count = self.plan.settings["vocabulary"]["min_count"]
        if wildcards.variant.startswith("ablations/size-"):
            # A smaller corpus gets a threshold to match, so that the same words stay in.
            percent = int(Path(wildcards.variant).name.removeprefix("size-"))
            min_count = max(1, round(min_count * percent / 100))
        sources = list(self.plan.shards(wildcards.variant).values())
        return {"min_count": min_count, "sources": sources}
