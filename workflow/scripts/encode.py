"""Encode one shard of parsed or tagged text as a token table."""

from dmhr.core.files import write_json
from dmhr.runner.job import start
from dmhr.tokens.table import encode
from dmhr.tokens.tagged import encode_blocks

settings = start(snakemake)
given, tokens = snakemake.input, snakemake.output.tokens
share = {"shard": int(snakemake.wildcards.shard), "shards": int(snakemake.wildcards.shards)}

if "reading" in settings:
    summary = encode(given.conll, tokens, **share, **settings["reading"])
elif given.get("blocks"):
    summary = encode_blocks(given.conll[0], given.blocks, tokens, **share)
else:
    summary = encode(given.conll, tokens, unique_ids=True)
write_json(snakemake.output.summary, summary)
