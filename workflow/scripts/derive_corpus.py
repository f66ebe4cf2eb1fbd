"""Write a changed copy of the corpus's token tables."""

from collections import Counter

from dmhr.evaluation.ablations.corpora import (
    lexicon_readings,
    readings_in,
    share_of,
    with_every_lemma,
    write_tokens,
)
from dmhr.runner.job import start
from dmhr.tokens.summary import ShardSummary
from dmhr.tokens.table import SCHEMA, batches_of

job = start(snakemake)
batches = batches_of(snakemake.input.tokens, SCHEMA.names)
if "percent" in job:
    batches = share_of(batches, **job)
elif job["choose"]:
    batches = with_every_lemma(batches, lexicon_readings())
else:
    readings = readings_in(snakemake.input.lexicon, snakemake.input.treebank)
    batches = with_every_lemma(batches, readings.get)
write_tokens(batches, snakemake.output.tokens)

# The copy lacks whatever the corpus lacks.
without = Counter()
for path in snakemake.input.summaries:
    without.update(ShardSummary.load(path).tokens_without)
ShardSummary(tokens_without=without).save(snakemake.output.summary)
