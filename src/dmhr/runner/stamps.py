"""Make every job rerun exactly when its outputs were made from something else than is asked now.

Snakemake compares settings only through `.snakemake/`, which is easily lost. So each job gets one
more input, a stamp, which is newer than the job's outputs only while their records do not match.
A dry run therefore spoils nothing: the next plan sets the stamp back.
"""

import os
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

from snakemake.io import apply_wildcards

from dmhr.core.provenance import Provenance, Record
from dmhr.core.storage import fingerprint
from dmhr.runner.job import STAMP, recipe_of


def stamp_rules(workflow: Any, rules: Any, run: str) -> None:
    """Call this after the last rule. It covers those that have outputs and a `code` param."""
    provenance = Provenance(run)
    version = cache(provenance.version)
    for rule in workflow.rules:
        declared = getattr(rules, rule.name)
        if declared.output and declared.params.get("code"):
            if workflow.is_main_process:
                rule.set_input(_stamp_of(declared, provenance, version))
            else:
                # A cluster's node runs what it was sent. Its view of other jobs' records may lag,
                # and a stamp set there would rebuild an artefact that others are reading.
                rule.set_input(partial(_stamp_file, declared.output[0], provenance))


def _stamp_file(first_output: str, provenance: Provenance, wildcards: Any) -> str:
    return str(provenance.beside(apply_wildcards(str(first_output), wildcards), STAMP))


def _stamp_of(
    rule: Any, provenance: Provenance, version: Callable[[str], str | None]
) -> Callable[[Any], str]:
    """An input function, which sets a job's stamp whenever Snakemake plans that job."""
    inputs, outputs, params = list(rule.input), list(rule.output), dict(rule.params.items())

    def stamp(wildcards: Any) -> str:
        code = _evaluated(params["code"], wildcards)
        settings = _evaluated(params.get("settings"), wildcards)
        recipe = recipe_of(code, settings)
        artefacts_read = filter(provenance.holds, _paths(inputs, wildcards))
        versions = {path: version(path) for path in artefacts_read}
        made = list(_paths(outputs, wildcards))
        file = _stamp_file(outputs[0], provenance, wildcards)
        if all(_is_current(path, provenance.record(path), recipe, versions) for path in made):
            _set_time(Path(file), 0)
        else:
            _set_time(Path(file), _later_than(made))
        return file

    return stamp


def _is_current(
    output: str, record: Record | None, recipe: str, versions: dict[str, str | None]
) -> bool:
    if record is None or record.recipe != recipe or record.inputs != versions:
        return False
    # Whether a missing output is needed is for Snakemake to say.
    return fingerprint(output) in (record.content, None)


def _later_than(paths: list[str]) -> float:
    """Now, or later still if the files come from a machine whose clock is ahead."""
    just_after = [os.path.getmtime(path) + 1 for path in paths if os.path.exists(path)]
    return max(time.time(), max(just_after, default=0))


def _set_time(stamp: Path, seconds: float) -> None:
    if not stamp.exists() or stamp.stat().st_mtime != seconds:
        stamp.parent.mkdir(parents=True, exist_ok=True)
        # Snakemake overlooks a newer input whose content is the same.
        stamp.write_text(f"{time.time_ns()}\n")
        os.utime(stamp, (seconds, seconds))


def _evaluated(declared: Any, wildcards: Any) -> Any:
    return declared(wildcards) if callable(declared) else declared


def _paths(declared: Any, wildcards: Any) -> Iterator[str]:
    declared = _evaluated(declared, wildcards)
    if isinstance(declared, str | Path):
        yield apply_wildcards(str(declared), wildcards)
    else:
        items = declared.values() if isinstance(declared, dict) else declared
        for item in items:
            yield from _paths(item, wildcards)
