# The parts of the corpus, and the inputs and settings of their jobs.

from dmhr.corpus.drops import FILTERS
from dmhr.runner.parts import plan_parts, safe_name

try:
    PARTS = plan_parts(settings["sources"], settings["shard_mb"], size_of)
except InputError as error:
    raise WorkflowError(str(error)) from None

FILTERED_PARTS = [name for name, part in PARTS.items() if not part.parsed]


def scattered_name(part, label):
    return f"{safe_name(part.source, dots=False)}.{safe_name(label)}"


# Each file of a regrouped source, as a part of that source and the file's index in it.
SCATTERED = {
    scattered_name(part, label): (part, index)
    for part in PARTS.values()
    if part.buckets and part.bucket == 0
    for index, label in enumerate(part.labels)
}


def scatter_input(wildcards):
    part, index = SCATTERED[wildcards.file]
    return located(part.files[index])


def scatter_settings(wildcards):
    part, index = SCATTERED[wildcards.file]
    return {
        "source": part.source,
        "label": part.labels[index],
        "content": identity(part.files[index]),
        "reading": part.reading,
        "buckets": part.buckets,
    }


def filter_inputs(wildcards):
    part = PARTS[wildcards.part]
    if not part.buckets:
        return {"files": [located(spec) for spec in part.files]}
    stems = [f"{OUT}/scattered/{scattered_name(part, label)}" for label in part.labels]
    endings = {"files": "zst", "indexes": "index.json", "skipped": "drops.json"}
    return {key: [f"{stem}.{ending}" for stem in stems] for key, ending in endings.items()}


def filter_settings(wildcards):
    part = PARTS[wildcards.part]
    unfiltered = wildcards.variant == "ablations/unfiltered/"
    return {
        "source": part.source,
        "labels": part.labels,
        "content": digest([identity(spec) for spec in part.files], 32),
        "reading": part.reading,
        "bucket": part.bucket if part.buckets else None,
        "filters": settings["filters"] | ({"disabled": list(FILTERS)} if unfiltered else {}),
    }


def filter_threads(wildcards):
    """One reader keeps about eight workers busy; a small part is not worth starting them."""
    part = PARTS[wildcards.part]
    return min(8, 1 + sum(map(size_of, part.files)) // (8 * 2**20))
