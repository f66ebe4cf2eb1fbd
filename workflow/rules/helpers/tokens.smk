def shards_of(variant):
    """Each shard's name and source, in corpus order."""
    if variant not in ("", "ablations/unfiltered/"):
        return {"derived": "all"}
    return {
        f"{name}/{shard}-of-{part.shards}": part.source
        for name, part in PARTS.items()
        for shard in range(part.shards)
    }


def sharded(folder, ending):
    return lambda wildcards: [
        f"{OUT}/{wildcards.get('variant', '')}{folder}/{shard}.{ending}"
        for shard in shards_of(wildcards.get("variant", ""))
    ]


def encode_inputs(wildcards):
    part, folder = PARTS[wildcards.part], f"{OUT}/{wildcards.variant}"
    if part.parsed:
        return {"conll": [located(spec) for spec in part.files]}
    if part.annotate:
        shard = f"{wildcards.shard}-of-{wildcards.shards}"
        return {"conll": [f"{folder}parsed/{part.name}/{shard}.conllu.zst"]}
    stem = f"{folder}filtered/{part.name}"
    return {"conll": [f"{stem}.conllu.zst"], "blocks": f"{stem}.blocks.tsv"}


def encode_settings(wildcards):
    part = PARTS[wildcards.part]
    if not part.parsed:
        return {}
    reading = {"encoding": part.reading.get("encoding", "utf-8"), "name": part.source}
    return {"reading": reading, "content": digest([identity(spec) for spec in part.files], 32)}


def vocabulary_settings(wildcards):
    min_count = settings["vocabulary"]["min_count"]
    if wildcards.variant.startswith("ablations/size-"):
        # A smaller corpus gets a threshold to match, so that the same words stay in.
        percent = int(Path(wildcards.variant).name.removeprefix("size-"))
        min_count = max(1, round(min_count * percent / 100))
    return {"min_count": min_count, "sources": list(shards_of(wildcards.variant).values())}
