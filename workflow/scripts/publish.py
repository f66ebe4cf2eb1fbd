"""Copy a run's results to where git keeps them."""

from pathlib import Path

from dmhr.report.publishing import publish
from dmhr.runner.job import start

published = start(snakemake)
publish(list(map(Path, snakemake.input)), Path(published))
