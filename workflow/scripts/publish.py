"""Copy a run's results to where git keeps them."""

from pathlib import Path

from dmhr.report.published import publish
from dmhr.runner.job import start

settings = start(snakemake)
publish(Path(settings["run"]), Path(settings["published"]))
