"""Print how each table compares with its published version."""

from pathlib import Path

from dmhr.core.progress import log
from dmhr.errors import InputError
from dmhr.report.published import DIFFERS, compare
from dmhr.report.run import RunRecord
from dmhr.report.tolerances import model_drifts
from dmhr.runner.job import start

published = Path(start(snakemake))
made = [Path(path) for path in snakemake.input]
run_folder = made[0].parent.parent
drifts = model_drifts(RunRecord.load(run_folder / "run.json").settings)
checks = compare(made, published, drifts)
lines = [f"{row.table:26} {row.verdict:13} {row.remark}".rstrip() for row in checks.itertuples()]
log.info("\n%s", "\n".join(lines))
if differing := checks.table[checks.verdict == DIFFERS].tolist():
    raise InputError(f"these differ from {published}: {', '.join(differing)}")
