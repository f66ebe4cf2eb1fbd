"""Encode one shard of parsed or tagged text as a token table."""

from functools import partial

from dmhr.runner.job import start
from dmhr.runner.shard_job import corrections_of, shard_of
from dmhr.tokens.encoding import write_shard
from dmhr.tokens.headwords.decide import with_headwords
from dmhr.tokens.headwords.evidence import HeadwordEvidence

settings = start(snakemake)
evidence = HeadwordEvidence.load(snakemake.input.evidence)
decide = partial(with_headwords, evidence=evidence, corrections=corrections_of(snakemake, settings))
with shard_of(snakemake, settings) as shard:
    summary = write_shard(shard, snakemake.output.tokens, decide)
summary.save(snakemake.output.summary)
