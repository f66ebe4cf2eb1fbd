"""Make every job rerun exactly when its outputs were made from something else than is asked now.

Snakemake compares settings only through `.snakemake/`, which is easily lost. So each job gets one
more input, a stamp, which is newer than the job's outputs only while their records do not match.
A dry run therefore spoils nothing: the next plan sets the stamp back.
"""

import os
import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from snakemake.io import apply_wildcards

from dmhr.core.provenance import Provenance
from dmhr.core.storage import fingerprint
from dmhr.runner.job import STAMP, recipe_of


def stamp_rules(workflow: Any, rules: Any, run: str) -> None:
    """Call this after the last rule. It covers those that have outputs and a `code` param."""
    provenance = Provenance(run)
    version = cache(provenance.version)
    for rule in workflow.rules:
        declared = getattr(rules, rule.name)
        if declared.output and declared.params.get("code"):
            rule.set_input(_stamp_of(declared, provenance, version))


def _stamp_of(
    rule: Any, provenance: Provenance, version: Callable[[str], str | None]
) -> Callable[[Any], str]:
    inputs, outputs, params = list(rule.input), list(rule.output), dict(rule.params.items())

    def stamp(wildcards: Any) -> str:
        recipe = recipe_of(
            *(_evaluated(params.get(name), wildcards) for name in ("code", "settings"))
        )
        read = {path: version(path) for path in _paths(inputs, wildcards) if provenance.holds(path)}
        made = list(_paths(outputs, wildcards))

        def is_current(path: str) -> bool:
            record = provenance.record(path)
            if record is None or (record.recipe, record.inputs) != (recipe, read):
                return False
            # Whether a missing output is needed is for Snakemake to say.
            return fingerprint(path) in (record.content, None)

        file = provenance.beside(made[0], STAMP)
        if all(map(is_current, made)):
            _set(file, 0)
        else:
            # Outputs from a machine whose clock is ahead must not look newer.
            times = [os.path.getmtime(path) + 1 for path in made if os.path.exists(path)]
            _set(file, max([time.time(), *times]))
        return str(file)

    return stamp


def _set(stamp: Path, seconds: float) -> None:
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
        for item in declared.values() if isinstance(declared, dict) else declared:
            yield from _paths(item, wildcards)
