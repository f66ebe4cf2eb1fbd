"""Draw each requested figure as PNG and PDF."""

from functools import partial
from pathlib import Path

from dmhr.report import figures
from dmhr.report.canvas import save
from dmhr.report.page import read_tables
from dmhr.report.run import RunRecord
from dmhr.runner.job import start

start(snakemake)
run = RunRecord.load(snakemake.input.run)
tables = read_tables(snakemake.input.tables, run)
for path in map(Path, snakemake.output.png):
    draw = getattr(figures, path.stem)  # each figure is named after its function
    save(partial(draw, tables), path, run.synthetic)
