"""Count how often each of the papers' words has each headword."""

from dmhr.runner.job import start
from dmhr.tokens.counts import read_counts
from dmhr.tokens.headwords.mapping import COLUMNS, write_word_map

start(snakemake)
write_word_map(read_counts(snakemake.input.counts, COLUMNS), snakemake.output[0])
