"""An experiment as the rules see it: its folders, files, parts and shards."""

from pathlib import Path
from typing import Any, Protocol

from snakemake.io import ancient

from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.annotate.setup import set_up
from dmhr.config.code import code_digest
from dmhr.config.fingerprints import digest
from dmhr.config.identities import Identities
from dmhr.config.settings import chosen_experiment, load_settings
from dmhr.config.sources import Source
from dmhr.config.specs import (
    Download,
    FileSpec,
    Generated,
    Local,
    all_specs,
    file_spec,
    optional_spec,
)
from dmhr.core.filenames import expansion
from dmhr.core.provenance import Provenance
from dmhr.runner.parts import Part, plan_parts

UNFILTERED = "ablations/unfiltered/"
_BYTES_PER_TOKEN = {"conll": 30, "vertical": 25}
_PAPER_TOKENS = 1.3e9


class Wildcards(Protocol):
    def __getattr__(self, name: str) -> str: ...

    def get(self, name: str, default: str) -> str: ...


class Plan:
    """A `variant` is empty for the experiment itself, and a subfolder for an ablation."""

    def __init__(self, overrides: dict[str, Any], home: Path, conda: bool) -> None:
        self.home, self.conda = home, conda
        self.settings = settings = load_settings(overrides, home)
        self.out = f"results/{settings['experiment']}"
        self.experiment = chosen_experiment(overrides, home)
        Provenance(self.out).require_owner(self.experiment)
        self.sources = [Source.of(*item) for item in settings["sources"].items()]
        self.parts = plan_parts(self.sources, settings["shard_mb"])
        self.annotates = any(part.annotate for part in self.parts.values())
        test_sets = settings["annotator"]["test_sets"]
        self.test_sets = {name: file_spec(spec) for name, spec in test_sets.items()}
        specs = all_specs(settings)
        self.downloads = {spec.sha256: spec for spec in specs if isinstance(spec, Download)}
        identities = Identities(settings)
        self.identity = identities.of
        for spec in specs:
            self.identity(spec)
        self.annotator = set_up(settings, self.identity)
        identities.hashes.save()
        self.corrections = optional_spec(settings["lemmas"]["corrections"])
        if isinstance(self.corrections, Local):  # its faults show before any job starts
            Corrections(self.corrections.path, settings["lemmas"]["encoding"])
        self.lemma_test_set = optional_spec(settings["lemmas"]["test_set"])

    def claim(self) -> None:
        Provenance(self.out).claim(self.experiment)

    def code(self, script: str, *modules: str) -> dict[str, str]:
        """The script's name, and a hash of it, of all that it imports and of `modules`."""
        found = code_digest(self.home / "workflow" / "scripts" / f"{script}.py", *modules)
        if self.conda:  # jobs then get their libraries from these files
            found = digest([found, self.identity(Local(str(self.home / "envs")))])
        return {"script": script, "digest": found}

    def located(self, spec: FileSpec | None) -> Any:
        """A file's path as a rule's input; no input for None."""
        match spec:
            case Local():
                return ancient(spec.path)
            case Download():
                return ancient(spec.cached)
            case Generated():
                # Not ancient: Snakemake would not follow the generator's rerun with this job's.
                return f"{self.out}/generated/{spec.generated}"
        return []

    def chooses_lemmas(self, part: Part) -> bool:
        """Text that arrives annotated keeps its lemmas, unless its source asks for new ones."""
        (source,) = (source for source in self.sources if source.name == part.source)
        return source.relemmatise or (part.annotate and self.settings["lemmas"]["choose"])

    def shards(self, variant: str) -> dict[str, str]:
        """Each shard's name and source, in corpus order."""
        if variant not in ("", UNFILTERED):
            return {"derived": "all"}
        return {
            f"{name}/{shard}-of-{part.shards}": part.source
            for name, part in self.parts.items()
            for shard in range(part.shards)
        }

    def sharded(self, folder: str, ending: str, variant: str = "") -> list[str]:
        return [f"{self.out}/{variant}{folder}/{shard}.{ending}" for shard in self.shards(variant)]

    def megabytes(self, smallest: int, at_paper_size: int) -> int:
        """A job's needs follow the vocabulary, which grows about as a square root."""
        tokens = sum(
            spec.bytes * expansion(label) / _BYTES_PER_TOKEN.get(part.format, 6)
            for part in self.parts.values()
            if part.bucket == 0
            for spec, label in zip(part.files, part.labels, strict=True)
        )
        return round(smallest + (at_paper_size - smallest) * min(tokens / _PAPER_TOKENS, 1) ** 0.5)
