"""Write one shard's token table."""

from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.runner.job import start
from dmhr.tokens.headwords.evidence import HeadwordEvidence
from dmhr.tokens.headwords.shards import write_tokens
from dmhr.tokens.scans import summary_of

settings = start(snakemake)
inputs = snakemake.input
evidence = HeadwordEvidence.load(inputs.evidence)
corrections = Corrections(inputs.corrections, settings["encoding"]) if inputs.corrections else None
write_tokens(inputs.scan, inputs.survey, snakemake.output.tokens, evidence, corrections)
summary_of(inputs.scan).save(snakemake.output.summary)
