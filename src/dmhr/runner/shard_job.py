"""Opening the shard of a job. `job` is a script's `snakemake` object."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from dmhr.tokens.scanning import Shard, open_shard
from dmhr.tokens.tagged import copied_blocks


@contextmanager
def shard_of(job: Any, settings: dict[str, Any]) -> Iterator[Shard]:
    inputs = job.input
    shard, shards = int(job.wildcards.shard), int(job.wildcards.shards)
    if "reading" in settings:  # the user's own CoNLL files
        yield open_shard(
            inputs.conll,
            settings["reading"],
            shard=shard,
            shards=shards,
            source=settings["source"],
            labels=settings["labels"],
            divided=inputs.get("divided"),
        )
    elif inputs.get("blocks"):  # filtered text that came with its lemmas and tags
        copies = inputs.copies[0] if inputs.copies else None
        beside = job.output[0]
        with copied_blocks(inputs.conll[0], inputs.blocks, beside, shard, shards, copies) as file:
            yield open_shard([file], unique_ids=True)
    else:  # a shard that the annotator parsed
        yield open_shard(inputs.conll, unique_ids=True)
