"""Count the written forms of the vocabulary's words."""

import pyarrow.parquet as pq

from dmhr.core.files import atomic
from dmhr.runner.job import start
from dmhr.tokens.table import batches_of
from dmhr.tokens.vocabulary.forms import count_forms
from dmhr.tokens.vocabulary.words import Vocabulary

start(snakemake)
vocabulary = Vocabulary.load(snakemake.input.vocabulary)
forms = count_forms(batches_of(snakemake.input.tokens, ["form", vocabulary.column]), vocabulary)
with atomic(snakemake.output[0]) as partial:
    # Small sorted groups let a look-up read only the one that can hold its form.
    pq.write_table(forms, partial, row_group_size=50_000, compression="zstd")
