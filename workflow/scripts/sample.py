"""Write the synthetic data of the sample experiment."""

from pathlib import Path

from dmhr.runner.job import start
from dmhr.sample.generate import write_sample

settings = start(snakemake)
write_sample(Path(snakemake.output[0]).parent, **settings)
