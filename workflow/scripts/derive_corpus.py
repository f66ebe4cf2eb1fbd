"""Write a changed copy of the corpus's token tables."""

from collections import Counter

from dmhr.core.files import read_json, write_json
from dmhr.evaluation.ablations.corpora import readings_in, share_of, with_every_lemma, write_tokens
from dmhr.runner.job import start
from dmhr.tokens.table import SCHEMA
from dmhr.tokens.vocabulary.build import batches_of

settings = start(snakemake)
batches = batches_of(snakemake.input.tokens, SCHEMA.names)
if "percent" in settings:
    batches = share_of(batches, **settings)
else:
    batches = with_every_lemma(batches, readings_in(snakemake.input.lexicon))
write_tokens(batches, snakemake.output.tokens)

# The copy lacks whatever the corpus lacks.
without = sum(
    (Counter(read_json(path)["tokens_without"]) for path in snakemake.input.summaries), Counter()
)
write_json(
    snakemake.output.summary, {"tokens_without": without, "skipped": {}, "skipped_examples": []}
)
