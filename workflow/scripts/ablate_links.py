"""Score DM without each kind of link."""

from pathlib import Path

from dmhr.core.tables import write_table
from dmhr.evaluation.ablations.links import link_table
from dmhr.evaluation.results import load_questions
from dmhr.runner.job import start
from dmhr.tensor.counts import TupleCounts
from dmhr.tokens.vocabulary.words import Vocabulary

job = start(snakemake)
counts = TupleCounts.load(snakemake.input.counts)
vocabulary = Vocabulary.load(snakemake.input.vocabulary)
questions = load_questions(snakemake.input.questions)
table = link_table(counts, vocabulary, questions, Path(snakemake.output[0]).parent, **job)
write_table(table, snakemake.output[0])
