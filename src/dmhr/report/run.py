"""What a run was made from: its settings, software and data, and what its jobs cost."""

import platform
from collections.abc import Collection
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import pandas as pd
from pydantic import BaseModel

from dmhr.config.settings import Settings
from dmhr.config.specs import Local
from dmhr.core.files import StrPath, read_json, write_json
from dmhr.core.storage import fingerprint
from dmhr.report.labels import ABOUT_OPENING, SYNTHETIC

_LIBRARIES = "dmhr snakemake numpy scipy pandas numba duckdb pyarrow networkx reldi-tokeniser"


class RunRecord(BaseModel):
    """The content of run.json."""

    experiment: str
    synthetic: bool
    credits: list[str]
    versions: dict[str, str]
    settings: Settings
    inputs: list[str] = []  # the local files that the settings name, which no export may replace
    artefacts: dict[str, str | None]  # each one's fingerprint, by its path in the run's folder

    @classmethod
    def load(cls, path: StrPath) -> "RunRecord":
        return cls.model_validate(read_json(path))

    def save(self, path: StrPath) -> None:
        write_json(path, self.model_dump(exclude_unset=True))


def describe(
    folder: Path,
    artefacts: list[str],
    settings: Settings,
    synthetic: bool,
    credits: list[str],
    libraries: list[str],
) -> RunRecord:
    versions = {"python": platform.python_version()}
    for name in _LIBRARIES.split() + libraries:
        with suppress(PackageNotFoundError):  # it is in a conda environment of its own
            versions[name] = version(name)
    return RunRecord(
        experiment=settings.experiment,
        synthetic=synthetic,
        credits=credits,
        versions=versions,
        settings=settings,
        inputs=[spec.path for spec in settings.files() if isinstance(spec, Local)],
        artefacts={str(Path(path).relative_to(folder)): fingerprint(path) for path in artefacts},
    )


def about(run: RunRecord) -> str:
    """A note that travels with the tables."""
    lines = [f"{ABOUT_OPENING} `{run.experiment}`. {run.settings.description}"]
    if run.synthetic:
        lines.append(SYNTHETIC)
    lines += ["", "Software:"]
    lines += [f"- {name} {number}" for name, number in run.versions.items()]
    if run.credits:
        lines += ["", "Data:"]
        lines += [f"- {credit}" for credit in run.credits]
    return "\n".join(lines) + "\n"


def usage_table(logs: StrPath, without: Collection[str] = ()) -> pd.DataFrame:
    """Each rule's jobs as last run: their summed time and their highest memory."""
    jobs = pd.DataFrame(
        map(read_json, sorted(Path(logs).rglob("[!.]*.usage.json"))),
        columns=["rule", "seconds", "cpu_seconds", "peak_mb", "mem_mb"],
    )
    jobs = jobs.assign(share=100 * jobs.peak_mb / jobs.mem_mb)[~jobs.rule.isin(without)]
    table = jobs.groupby("rule").agg(
        jobs=("seconds", "size"),
        seconds=("seconds", "sum"),
        cpu_seconds=("cpu_seconds", "sum"),
        peak_mb=("peak_mb", "max"),
        percent_of_mem_mb=("share", "max"),
    )
    return table.sort_values("seconds", ascending=False).reset_index()
