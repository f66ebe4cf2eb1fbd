"""Write the explorer page."""

from pathlib import Path

from dmhr.core.files import write_text
from dmhr.lookup.experiment import Experiment
from dmhr.report.explorer.page import render_explorer
from dmhr.runner.job import start

settings = start(snakemake)
page = Path(snakemake.output[0])
write_text(page, render_explorer(Experiment(page.parent), settings["words"]))
