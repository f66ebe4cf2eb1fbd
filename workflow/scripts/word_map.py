"""Count how often each of the papers' words has each headword."""

from dmhr.runner.job import start
from dmhr.tokens.headwords.mapping import COLUMNS, write_word_map
from dmhr.tokens.table import batches_of

start(snakemake)
write_word_map(batches_of(snakemake.input.tokens, COLUMNS), snakemake.output[0])
