"""List the built models with their parts."""

from dmhr.core.tables import write_table
from dmhr.evaluation.outside import model_table
from dmhr.runner.job import start

job = start(snakemake)
write_table(model_table(**job), snakemake.output[0])
