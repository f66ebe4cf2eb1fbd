"""Draw each requested figure as PNG and PDF."""

from functools import partial
from pathlib import Path

from dmhr.core.files import read_json
from dmhr.report import figures
from dmhr.report.canvas import save
from dmhr.report.page import read_tables
from dmhr.runner.job import start

start(snakemake)
run = read_json(snakemake.input.run)
tables = read_tables(snakemake.input.tables, run)
for path in map(Path, snakemake.output.png):
    save(partial(getattr(figures, path.stem), tables), path, run["synthetic"])
