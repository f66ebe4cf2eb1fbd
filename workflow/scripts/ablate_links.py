"""Score DM without each kind of link."""

from dmhr.ablations.links import link_table
from dmhr.evaluation.results import load_questions
from dmhr.job import start
from dmhr.tables import write_table
from dmhr.tensor.counts import TupleCounts
from dmhr.vocabulary.words import Vocabulary

settings = start(snakemake)
counts, vocabulary = (
    TupleCounts.load(snakemake.input.counts),
    Vocabulary.load(snakemake.input.vocabulary),
)
table = link_table(counts, vocabulary, load_questions(snakemake.input.questions), **settings)
write_table(table, snakemake.output[0])
