"""Encode one shard of parsed or tagged text as a token table."""

from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.runner.job import start
from dmhr.tokens.encoding import encode
from dmhr.tokens.rewrites import chosen_lemmas, corrected_lemmas
from dmhr.tokens.tagged import encode_blocks

settings = start(snakemake)
inputs, tokens = snakemake.input, snakemake.output.tokens
shard, shards = int(snakemake.wildcards.shard), int(snakemake.wildcards.shards)
rewrites, respellings = [], []
if inputs.lemmas:
    rewrites.append(chosen_lemmas(inputs.lemmas))
if inputs.corrections:
    rewrites.append(corrected_lemmas(Corrections(inputs.corrections, settings["encoding"])))

if "reading" in settings:  # the user's own CoNLL files
    summary = encode(
        inputs.conll,
        tokens,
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
    summary = encode_blocks(
        inputs.conll[0], inputs.blocks, tokens, shard, shards, rewrites, copies, respellings
    )
else:  # a shard that the annotator parsed
    summary = encode(
        inputs.conll, tokens, unique_ids=True, rewrites=rewrites, respellings=respellings
    )
summary.save(snakemake.output.summary)
