"""Count one shard's signs of reflexive verbs and of names."""

from dmhr.runner.job import start
from dmhr.runner.shard_job import shard_of
from dmhr.tokens.headwords.evidence import write_survey

settings = start(snakemake)
with shard_of(snakemake, settings) as shard:
    write_survey(shard.row_groups("Surveying"), snakemake.output[0])
