"""List the built models with their parts."""

from dmhr.core.tables import write_table
from dmhr.evaluation.outside import model_table
from dmhr.runner.job import start

settings = start(snakemake)
write_table(model_table(**settings), snakemake.output[0])
