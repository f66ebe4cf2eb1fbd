"""An experiment as the rules see it: its folders, files, parts and shards."""

from pathlib import Path
from typing import Protocol, TypedDict

from snakemake.io import ancient

from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.annotate.setup import set_up
from dmhr.config.code import code_digest
from dmhr.config.fingerprints import digest
from dmhr.config.identities import Identities
from dmhr.config.loading import Layer, chosen_experiment, load_settings
from dmhr.config.specs import Download, FileSpec, Generated, Local
from dmhr.core.filenames import expansion
from dmhr.core.provenance import Provenance
from dmhr.runner.parts import CorpusPart, plan_parts

# A variant is empty for the experiment itself, and a subfolder for an ablation.
UNFILTERED = "ablations/unfiltered/"
# What is counted by headword is in this subfolder of a variant. Rules match it as `{column}`.
HEADWORDS = "headwords/"

_BYTES_PER_TOKEN = {"conll": 30, "vertical": 25}
_BYTES_PER_TOKEN_OF_TEXT = 6
_PAPER_TOKENS = 1.3e9

# One named input of a rule, where an empty list means that there is none.
RuleInput = str | list[str]
RuleInputs = dict[str, RuleInput]


class Wildcards(Protocol):
    def __getattr__(self, name: str) -> str: ...

    def get(self, name: str, default: str) -> str: ...


def column_of(wildcards: Wildcards) -> str:
    """The column of the token table that a job counts."""
    return "headword" if wildcards.column == HEADWORDS else "word"


class JobCode(TypedDict):
    script: str
    digest: str


class Plan:
    def __init__(self, overrides: Layer, home: Path, conda: bool) -> None:
        self.home, self.conda = home, conda
        self.settings = settings = load_settings(overrides, home)
        self.out = f"results/{settings.experiment}"
        self.experiment = chosen_experiment(overrides, home)
        Provenance(self.out).require_owner(self.experiment)
        self.parts = plan_parts(settings.sources.values(), settings.shard_mb)
        self.annotates = any(part.annotate for part in self.parts.values())

        files = settings.files()
        self.downloads = {spec.sha256: spec for spec in files if isinstance(spec, Download)}
        identities = Identities(settings)
        self.identity = identities.of
        for spec in files:  # hashed now, so that the hashes are saved for the next run
            self.identity(spec)
        self.annotator = set_up(settings, self.identity)
        identities.hashes.save()

        if isinstance(settings.lemmas.corrections, Local):  # its faults show before any job starts
            Corrections(settings.lemmas.corrections.path, settings.lemmas.encoding)

    def claim(self) -> None:
        Provenance(self.out).claim(self.experiment, self.settings.mirror)

    def code(self, script: str, *modules: str) -> JobCode:
        """The script's name, and a hash of it, of all that it imports and of `modules`."""
        code_hash = code_digest(self.home / "workflow" / "scripts" / f"{script}.py", *modules)
        if self.conda:  # jobs then get their libraries from these files
            code_hash = digest([code_hash, self.identity(Local(str(self.home / "envs")))])
        return {"script": script, "digest": code_hash}

    def path_of(self, spec: FileSpec) -> str:
        """A file's path as a rule's input."""
        match spec:
            case Local():
                return ancient(spec.path)
            case Download():
                return ancient(spec.cached)
            case Generated():
                # Not ancient: Snakemake would not follow the generator's rerun with this job's.
                return f"{self.out}/generated/{spec.generated}"

    def located(self, spec: FileSpec | None) -> RuleInput:
        """The same for a file that may not be set."""
        return self.path_of(spec) if spec else []

    def chooses_lemmas(self, part: CorpusPart) -> bool:
        """Text that arrives annotated keeps its lemmas, unless its source asks for new ones."""
        source = self.settings.sources[part.source]
        return source.relemmatise or (part.annotate and self.settings.lemmas.choose)

    def shards(self, variant: str) -> dict[str, str]:
        """Each shard's name and source, in corpus order."""
        if variant not in ("", UNFILTERED):
            return {"derived": "all"}  # the other variants are one copy of all token tables
        return {shard: part.source for part in self.parts.values() for shard in part.shard_names}

    def sharded(self, folder: str, ending: str, variant: str = "") -> list[str]:
        return [f"{self.out}/{variant}{folder}/{shard}.{ending}" for shard in self.shards(variant)]

    def megabytes(self, smallest: int, at_paper_size: int) -> int:
        """A job's needs follow the vocabulary, which grows about as a square root."""
        share_of_paper = min(self.estimated_tokens() / _PAPER_TOKENS, 1)
        return round(smallest + (at_paper_size - smallest) * share_of_paper**0.5)

    def estimated_tokens(self) -> float:
        tokens = 0.0
        for part in self.parts.values():
            if part.bucket > 0:  # every bucket of a regrouped source lists the same files
                continue
            bytes_per_token = _BYTES_PER_TOKEN.get(part.format, _BYTES_PER_TOKEN_OF_TEXT)
            for spec, label in zip(part.files, part.labels, strict=True):
                tokens += spec.bytes * expansion(label) / bytes_per_token
        return tokens
