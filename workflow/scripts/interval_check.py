"""Simulate the coverage of the intervals."""

from dmhr.core.tables import write_table
from dmhr.evaluation.calibration import interval_check
from dmhr.evaluation.results import load_questions
from dmhr.runner.job import start

job = start(snakemake)
write_table(interval_check(load_questions(snakemake.input[0]), **job), snakemake.output[0])
