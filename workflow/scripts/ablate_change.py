"""Test a changed corpus's models against the usual ones."""

from pathlib import Path

from dmhr.core.tables import write_table
from dmhr.evaluation.ablations.tables import change_table
from dmhr.evaluation.outside import flagged
from dmhr.evaluation.results import load_questions
from dmhr.runner.job import start

job = start(snakemake)
outside = job.pop("outside")
run, variant = Path(job.pop("run")), Path(job.pop("variant"))
table = change_table(run, variant, questions=load_questions(snakemake.input.questions), **job)
write_table(flagged(table, outside), snakemake.output[0])
