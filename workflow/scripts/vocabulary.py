"""Build the vocabulary and the stream, and describe the corpus."""

from functools import partial

from dmhr.core.tables import write_table
from dmhr.runner.job import start
from dmhr.tokens.counts import read_counts
from dmhr.tokens.summary import ShardSummary, find_lacks
from dmhr.tokens.table import batches_of
from dmhr.tokens.vocabulary.build import build_vocabulary, corpus_table

settings = start(snakemake)
summaries = [ShardSummary.load(path) for path in snakemake.input.summaries]
lacks = find_lacks(zip(settings["sources"], summaries, strict=True))

vocabulary = build_vocabulary(
    partial(read_counts, snakemake.input.counts),
    partial(batches_of, snakemake.input.tokens, task="Numbering words"),
    snakemake.output.stream,
    settings["min_count"],
    lacks,
    settings["column"],
)
vocabulary.save(snakemake.output.vocabulary)
write_table(corpus_table(vocabulary, summaries), snakemake.output.table)
