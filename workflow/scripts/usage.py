"""Write the table of what every job of the run cost."""

from pathlib import Path

from dmhr.core.tables import write_table
from dmhr.report.run import usage_table
from dmhr.runner.job import start

start(snakemake)
write_table(usage_table(Path(snakemake.log[0]).parent, without=["usage"]), snakemake.output[0])
