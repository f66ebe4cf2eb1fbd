"""Encode one shard of parsed or tagged text as a token table."""

from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.runner.job import start
from dmhr.tokens.rewrites import chosen_lemmas, corrected_lemmas
from dmhr.tokens.table import encode
from dmhr.tokens.tagged import encode_blocks

settings = start(snakemake)
given, tokens = snakemake.input, snakemake.output.tokens
share = {"shard": int(snakemake.wildcards.shard), "shards": int(snakemake.wildcards.shards)}
rewrites = [chosen_lemmas(given.lemmas)] if given.lemmas else []
if given.corrections:
    rewrites.append(corrected_lemmas(Corrections(given.corrections, settings["encoding"])))

if "reading" in settings:
    own = {key: settings[key] for key in ("reading", "source", "labels")}
    summary = encode(
        given.conll, tokens, **own, **share, rewrites=rewrites, divided=given.get("divided")
    )
elif given.get("blocks"):
    summary = encode_blocks(
        given.conll[0],
        given.blocks,
        tokens,
        **share,
        rewrites=rewrites,
        copies=next(iter(given.copies), None),
    )
else:
    summary = encode(given.conll, tokens, unique_ids=True, rewrites=rewrites)
summary.save(snakemake.output.summary)
