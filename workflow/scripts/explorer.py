"""Write the explorer page."""

from pathlib import Path

from dmhr.explorer.page import render_explorer
from dmhr.files import write_text
from dmhr.job import start
from dmhr.lookup.experiment import Experiment

settings = start(snakemake)
page = Path(snakemake.output[0])
write_text(page, render_explorer(Experiment(page.parent), settings["words"]))
