"""Sum the tuple counts of all shards."""

from pathlib import Path

from dmhr.core.storage import skippable
from dmhr.runner.job import start
from dmhr.tensor.counts import merge_shards
from dmhr.tokens.vocabulary.words import Vocabulary

start(snakemake)
output = Path(snakemake.output[0])
with skippable(output):
    Vocabulary.load(snakemake.input.vocabulary).require("syntax")
    merge_shards(snakemake.input.shards, output.parent).save(output)
