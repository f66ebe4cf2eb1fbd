"""Count the written forms of the vocabulary's words."""

import pyarrow.parquet as pq

from dmhr.core.files import atomic
from dmhr.runner.job import start
from dmhr.tokens.counts import read_counts
from dmhr.tokens.vocabulary.forms import count_forms
from dmhr.tokens.vocabulary.words import Vocabulary

start(snakemake)
vocabulary = Vocabulary.load(snakemake.input.vocabulary)
counts = read_counts(snakemake.input.counts, ["form", vocabulary.column, "count"])
forms = count_forms(counts, vocabulary)
with atomic(snakemake.output[0]) as partial:
    # Small sorted groups let a look-up read only the one that can hold its form.
    pq.write_table(forms, partial, row_group_size=50_000, compression="zstd")
