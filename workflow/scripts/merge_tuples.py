"""Sum the tuple counts of all shards."""

from pathlib import Path

from dmhr.core.files import scratch_beside
from dmhr.core.storage import skippable
from dmhr.runner.job import start
from dmhr.tensor.counts import database, merge_shards
from dmhr.tokens.vocabulary.words import Vocabulary

start(snakemake)
output = Path(snakemake.output[0])
with skippable(output), scratch_beside(output) as scratch:
    Vocabulary.load(snakemake.input.vocabulary).require("syntax")
    # The other half is for the arrays that leave the database.
    with database(scratch, snakemake.resources.mem_mb // 2, snakemake.threads) as connection:
        counts = merge_shards(connection, snakemake.input.shards)
    counts.save(output)
