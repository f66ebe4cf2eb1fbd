"""Print how each table compares with its published version."""

from pathlib import Path

from dmhr.core.progress import log
from dmhr.errors import InputError
from dmhr.report.published import compare
from dmhr.runner.job import start

published = start(snakemake)
table = compare(list(map(Path, snakemake.input)), Path(published))
log.info("\n%s", table.fillna("").to_string(index=False))
if differing := table.table[table.verdict == "differs"].tolist():
    raise InputError(f"these differ from {published}: {', '.join(differing)}")
