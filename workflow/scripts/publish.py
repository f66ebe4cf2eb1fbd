"""Copy a run's results to where git keeps them."""

from pathlib import Path

from dmhr.job import start
from dmhr.report.published import publish

settings = start(snakemake)
publish(Path(settings["run"]), Path(settings["published"]))
