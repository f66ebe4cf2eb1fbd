# Settings, and the helpers that make jobs rerun on content, never on timestamps.
#
# Each job gets `code=code(...)` and one `settings` dict as params.
# A file that the user names goes in as `located(spec)`, with its `identity(spec)` in params.

import os
from pathlib import Path
from urllib.parse import unquote, urlsplit

from dmhr.core.filenames import expansion
from dmhr.errors import InputError
from dmhr.runner.patches import correct_snakemake
from dmhr.config.fingerprints import FileHashes, code_digest, digest
from dmhr.config.settings import load_settings
from dmhr.config.specs import all_specs

HOME = Path(workflow.basedir)

try:
    settings = load_settings(config, HOME)
except InputError as error:
    raise WorkflowError(str(error)) from None

OUT = f"results/{settings['experiment']}"
LOGS = f"{OUT}/logs"
# Downloads, trained annotators and parsed blocks, shared by all experiments.
CACHE = "cache"
ENV = str(HOME / "envs" / "workflow.yaml")

correct_snakemake(workflow)

SPECS = all_specs(settings)
DOWNLOADS = {spec["sha256"]: spec for spec in SPECS if isinstance(spec, dict) and "url" in spec}
HASHES = FileHashes(Path(CACHE) / "file-hashes.json")
for local in SPECS:
    if isinstance(local, str):
        HASHES.of(local)
HASHES.save()


wildcard_constraints:
    # Empty for the experiment itself; an ablation runs the same rules in a subfolder.
    variant=r"(ablations/[a-z0-9-]+/)?",
    part=r"[A-Za-z0-9_.-]+",
    shard=r"\d+",
    shards=r"\d+",
    model=r"[^/]+",


def code(script, *modules):
    """The script's name, and a hash of it, of all that it imports and of `modules`."""
    path = HOME / "workflow" / "scripts" / f"{script}.py"
    return {"script": script, "digest": code_digest(path, *modules)}


def located(spec):
    """The path of a file spec, as a rule's input; no input for None."""
    if spec is None:
        return []
    if isinstance(spec, str):
        return ancient(spec)
    if "generated" in spec:
        # Not ancient: Snakemake would not follow the generator's rerun with this job's.
        return f"{OUT}/generated/{spec['generated']}"
    filename = unquote(urlsplit(spec["url"]).path.rpartition("/")[2])
    return ancient(f"{CACHE}/downloads/{spec['sha256']}/{filename}")


def identity(spec):
    """A value that changes exactly when the file's content does."""
    if spec is None:
        return None
    if isinstance(spec, str):
        return HASHES.of(spec)
    if "generated" in spec:
        return digest([spec["generated"], code("sample"), settings["seed"], settings["sample"]])
    return spec["sha256"]


def size_of(spec):
    """Bytes on disk, as far as they are known before any job has run."""
    return os.path.getsize(spec) if isinstance(spec, str) else spec.get("bytes", 0)


def table(name):
    return report(f"{OUT}/tables/{name}.tsv", category="Tables")


def corpus_tokens():
    """A rough size of the corpus from the size of its files, for memory and time limits."""
    bytes_per_token = {"conll": 30, "vertical": 25}
    return sum(
        size_of(spec)
        * expansion(label)
        / bytes_per_token.get(part.format, 6)
        for part in PARTS.values()
        if part.bucket == 0
        for spec, label in zip(part.files, part.labels)
    )


def memory(smallest, at_paper_size):
    """Megabytes for a job. Needs follow the vocabulary, which grows about as a square root."""
    share = min(corpus_tokens() / 1.3e9, 1) ** 0.5
    needed = round(smallest + (at_paper_size - smallest) * share)
    return lambda wildcards, attempt: needed * attempt
