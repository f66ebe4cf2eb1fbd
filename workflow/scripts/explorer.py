"""Write the explorer page."""

import gc
from pathlib import Path

from dmhr.api.experiment import Experiment
from dmhr.core.files import write_text
from dmhr.runner.job import start
from dmhr.web.page import render_explorer

settings = start(snakemake)
gc.disable()  # it would search the page's millions of lists again and again, for no cycles
page = Path(snakemake.output[0])
write_text(page, render_explorer(Experiment(page.parent), settings.words))
