"""Write the report, and a note that says what the tables are."""

from pathlib import Path

from dmhr.core.files import write_text
from dmhr.core.tables import write_table
from dmhr.report.page import read_tables, render_report
from dmhr.report.run import RunRecord, about, usage_table
from dmhr.runner.job import start

start(snakemake)
run, output = RunRecord.load(snakemake.input.run), snakemake.output
write_table(usage_table(Path(snakemake.log[0]).parent), output.usage)
write_text(output.about, about(run))
tables = read_tables([*snakemake.input.tables, output.usage], run)
write_text(output.page, render_report(run, tables, snakemake.input.figures))
