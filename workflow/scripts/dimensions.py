"""Score each decomposition at several numbers of dimensions."""

from dmhr.core.tables import write_table
from dmhr.evaluation.dimensions import dimension_table
from dmhr.evaluation.results import load_questions
from dmhr.runner.job import start
from dmhr.tokens.vocabulary.words import Vocabulary

job = start(snakemake)
words = Vocabulary.load(snakemake.input.vocabulary).words
table = dimension_table(words=words, questions=load_questions(snakemake.input.questions), **job)
write_table(table, snakemake.output[0])
