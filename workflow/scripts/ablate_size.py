"""Gather the accuracies of each share of the corpus."""

from pathlib import Path

from dmhr.core.tables import write_table
from dmhr.evaluation.ablations.tables import size_table
from dmhr.evaluation.outside import flagged
from dmhr.evaluation.results import load_questions
from dmhr.runner.job import start

job = start(snakemake)
outside = job.pop("outside")
runs = [Path(path).parent for path in snakemake.input.vocabularies]
table = size_table(runs, questions=load_questions(snakemake.input.questions), **job)
write_table(flagged(table, outside), snakemake.output[0])
