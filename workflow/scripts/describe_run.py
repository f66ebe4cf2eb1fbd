"""Write what the run was made from."""

from pathlib import Path

from dmhr.core.files import write_json
from dmhr.report.run import describe
from dmhr.runner.job import start

description = start(snakemake)
write_json(
    snakemake.output[0], describe(Path(snakemake.output[0]).parent, snakemake.input, **description)
)
