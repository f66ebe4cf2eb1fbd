"""Gather the accuracies of each share of the corpus."""

from pathlib import Path

from dmhr.ablations.tables import size_table
from dmhr.evaluation.results import load_questions
from dmhr.job import start
from dmhr.tables import write_table

settings = start(snakemake)
runs = [Path(path).parent for path in snakemake.input.vocabularies]
table = size_table(runs, questions=load_questions(snakemake.input.questions), **settings)
write_table(table, snakemake.output[0])
