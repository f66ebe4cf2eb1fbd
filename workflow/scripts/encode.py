"""Encode one shard of parsed or tagged text as a token table."""

from dmhr.runner.job import start
from dmhr.tokens.table import encode
from dmhr.tokens.tagged import encode_blocks

settings = start(snakemake)
given, tokens = snakemake.input, snakemake.output.tokens
share = {"shard": int(snakemake.wildcards.shard), "shards": int(snakemake.wildcards.shards)}

if "reading" in settings:
    summary = encode(
        given.conll,
        tokens,
        settings["reading"],
        source=settings["source"],
        labels=settings["labels"],
        **share,
    )
elif given.get("blocks"):
    summary = encode_blocks(given.conll[0], given.blocks, tokens, **share)
else:
    summary = encode(given.conll, tokens, unique_ids=True)
summary.save(snakemake.output.summary)
