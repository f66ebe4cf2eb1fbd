"""Simulate the coverage of the intervals."""

from dmhr.evaluation.calibration import interval_check
from dmhr.evaluation.results import load_questions
from dmhr.job import start
from dmhr.tables import write_table

settings = start(snakemake)
write_table(interval_check(load_questions(snakemake.input[0]), **settings), snakemake.output[0])
