"""Refuse a run that would remove what it did not make.

Before a job starts, Snakemake deletes whatever lies at its outputs and logs, whole folders too.
"""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from snakemake.exceptions import WorkflowError

from dmhr.core.files import StrPath
from dmhr.core.provenance import CLAIM

# Any of these shows that dmhr has run in a folder. The first release made no claim.
_SIGNS_OF_A_RUN = (CLAIM, "logs/**/*.usage.json", "vocabulary/.snakemake_timestamp")
# These wildcards are empty, except in an ablation or for the counts of headwords.
_OPTIONAL_FOLDERS = re.compile(r"^(?:\{(?:variant|column)[^}]*\})+")


def protect_users_files(workflow: Any, run: str, inputs: Iterable[StrPath]) -> None:
    """Call this after the last rule, with the local files that the experiment reads."""
    _refuse_users_folder(workflow, Path(run))
    for path in inputs:
        _refuse_input_among_outputs(workflow, Path(run), path)


def _refuse_users_folder(workflow: Any, run: Path) -> None:
    """Before the first run, all that the folder holds is the user's."""
    if not run.is_dir() or any(any(run.glob(sign)) for sign in _SIGNS_OF_A_RUN):
        return
    written = _names_written(workflow, run)
    in_the_way = sorted(path for path in run.iterdir() if path.name in written and _has_files(path))
    if in_the_way:
        raise WorkflowError(
            f"{in_the_way[0]} was not made by dmhr, and the run would write there: "
            f"move it out of {run}, or give the experiment's file another name"
        )


def _names_written(workflow: Any, run: Path) -> set[str]:
    """The files and folders directly in `run` that any rule writes to."""
    names = set()
    for rule in workflow.rules:
        for pattern in rule.products():
            if Path(pattern).is_relative_to(run):
                inside = str(pattern).removeprefix(f"{run}/")
                inside = _OPTIONAL_FOLDERS.sub("", inside)
                names.add(inside.partition("/")[0])
    return names


def _has_files(path: Path) -> bool:
    return not path.is_dir() or any(not inside.is_dir() for inside in path.rglob("*"))


def _refuse_input_among_outputs(workflow: Any, run: Path, path: StrPath) -> None:
    # Either the input or the results may be reached through a link.
    for locate in (os.path.abspath, os.path.realpath):
        located = Path(locate(path))
        if not located.is_relative_to(locate(run)):
            continue
        in_run = run / located.relative_to(locate(run))
        for place in (in_run, *in_run.parents):
            if any(rule.is_producer(str(place)) for rule in workflow.rules):
                raise WorkflowError(
                    f"{path} is an input of the experiment, but the run writes {place}: "
                    f"keep your file outside {run}"
                )
