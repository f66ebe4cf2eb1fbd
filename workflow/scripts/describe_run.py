"""Write what the run was made from."""

from dmhr.core.files import write_json
from dmhr.report.run import describe
from dmhr.runner.job import start

settings = start(snakemake)
write_json(snakemake.output[0], describe(settings))
