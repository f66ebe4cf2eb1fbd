"""Test the papers' findings on each share of the corpus."""

from pathlib import Path

from dmhr.core.tables import write_table
from dmhr.evaluation.ablations.tables import findings_table
from dmhr.evaluation.results import load_questions
from dmhr.runner.job import start

job = start(snakemake)
runs = [Path(path).parent for path in snakemake.input.vocabularies]
table = findings_table(runs, questions=load_questions(snakemake.input.questions), **job)
write_table(table, snakemake.output[0])
