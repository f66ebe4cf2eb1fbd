"""Write the report, and a note that says what the tables are."""

from pathlib import Path

from dmhr.core.files import write_text
from dmhr.report.page import read_tables, render_report
from dmhr.report.run import RunRecord, about, usage_table
from dmhr.runner.job import start

# The report does not wait for these, so their records may be from an earlier run.
UNFINISHED = ["explorer", "report_page", "usage"]

start(snakemake)
run, output = RunRecord.load(snakemake.input.run), snakemake.output
write_text(output.about, about(run))
tables = read_tables(snakemake.input.tables, run)
tables["usage"] = usage_table(Path(snakemake.log[0]).parent, without=UNFINISHED).round(1)
write_text(output.page, render_report(run, tables, snakemake.input.figures))
