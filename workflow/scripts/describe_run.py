"""Write what the run was made from."""

from dmhr.files import write_json
from dmhr.job import start
from dmhr.report.run import describe

settings = start(snakemake)
write_json(snakemake.output[0], describe(settings))
