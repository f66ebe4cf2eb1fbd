"""Cut packed CoNLL files into pieces that shards can read on their own."""

from dmhr.runner.job import start
from dmhr.tokens.conll.pieces import divide

settings = start(snakemake)
divide(
    snakemake.input,
    settings["labels"],
    settings["reading"],
    settings["shards"],
    snakemake.output[0],
)
