"""Write what the run was made from."""

from pathlib import Path

from dmhr.report.run import describe
from dmhr.runner.job import start

job = start(snakemake)
output = Path(snakemake.output[0])
describe(output.parent, snakemake.input, **job).save(output)
