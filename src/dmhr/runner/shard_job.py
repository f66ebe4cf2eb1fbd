"""Opening the shard of a job. The rules `survey` and `encode` read it in the same way."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.tokens.conll.sentences import Rewrite
from dmhr.tokens.encoding import Shard, open_shard
from dmhr.tokens.rewrites import chosen_lemmas, corrected_lemmas, dictionary_spellings
from dmhr.tokens.tagged import copied_blocks


def corrections_of(job: Any, settings: dict[str, Any]) -> Corrections | None:
    path = job.input.corrections
    return Corrections(path, settings["encoding"]) if path else None


@contextmanager
def shard_of(job: Any, settings: dict[str, Any]) -> Iterator[Shard]:
    """`job` is a script's `snakemake` object."""
    inputs = job.input
    shard, shards = int(job.wildcards.shard), int(job.wildcards.shards)
    rewrites: list[Rewrite] = []
    respellings = [dictionary_spellings(inputs.spellings)]
    if inputs.lemmas:
        rewrites.append(chosen_lemmas(inputs.lemmas))
    if corrections := corrections_of(job, settings):
        rewrites.append(corrected_lemmas(corrections))
        respellings.append(rewrites[-1])  # the user's spelling wins over the dictionary's

    if "reading" in settings:  # the user's own CoNLL files
        yield open_shard(
            inputs.conll,
            settings["reading"],
            shard=shard,
            shards=shards,
            source=settings["source"],
            labels=settings["labels"],
            rewrites=rewrites,
            respellings=respellings,
            divided=inputs.get("divided"),
        )
    elif inputs.get("blocks"):  # filtered text that came with its lemmas and tags
        copies = inputs.copies[0] if inputs.copies else None
        beside = job.output[0]
        with copied_blocks(inputs.conll[0], inputs.blocks, beside, shard, shards, copies) as file:
            yield open_shard([file], unique_ids=True, rewrites=rewrites, respellings=respellings)
    else:  # a shard that the annotator parsed
        yield open_shard(inputs.conll, unique_ids=True, rewrites=rewrites, respellings=respellings)
