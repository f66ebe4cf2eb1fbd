"""Judge, from the surveys of all shards, which verbs are reflexive and which words are names."""

from dmhr.runner.job import start
from dmhr.tokens.headwords.evidence import judged
from dmhr.tokens.headwords.shards import counted_cues

start(snakemake)
surveys = (survey for path in snakemake.input for survey in counted_cues(path))
judged(surveys).save(snakemake.output[0])
