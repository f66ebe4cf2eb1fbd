"""What a run was made from: its settings, software and data, and what its jobs cost."""

import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd

from dmhr.config.specs import all_specs
from dmhr.core.files import StrPath, read_json

SYNTHETIC = "Synthetic data: this is no evidence about Croatian."
_LIBRARIES = (
    "dmhr snakemake numpy scipy pandas numba duckdb pyarrow gensim networkx reldi-tokeniser "
    "ufal.udpipe"
)


def describe(settings: dict[str, Any]) -> dict[str, Any]:
    specs = [spec for spec in all_specs(settings) if isinstance(spec, dict)]
    if all(
        source.get("annotate") is False or source.get("format") == "conll"
        for source in settings["sources"].values()
    ):
        specs = [spec for spec in all_specs(settings | {"annotator": {}}) if isinstance(spec, dict)]
    sources = list(settings["sources"].values())
    files = [spec for source in sources for spec in source["files"]]
    credits = [owner["credit"] for owner in sources + specs if "credit" in owner]
    return {
        "experiment": settings["experiment"],
        "synthetic": settings["synthetic"]
        or any(isinstance(spec, dict) and "generated" in spec for spec in files),
        "credits": list(dict.fromkeys(credits)),
        "versions": {"python": platform.python_version()}
        | {name: version(name) for name in _LIBRARIES.split()},
        "settings": settings,
    }


def about(run: dict[str, Any]) -> str:
    """A note that travels with the tables."""
    lines = [f"Tables of the experiment `{run['experiment']}`. {run['settings']['description']}"]
    lines += [SYNTHETIC] if run["synthetic"] else []
    lines += ["", "Software:", *(f"- {name} {number}" for name, number in run["versions"].items())]
    lines += ["", "Data:", *(f"- {credit}" for credit in run["credits"])] if run["credits"] else []
    return "\n".join(lines) + "\n"


def usage_table(logs: StrPath) -> pd.DataFrame:
    """Each rule's jobs as last run: their summed time and their highest memory."""
    jobs = pd.DataFrame(
        map(read_json, sorted(Path(logs).rglob("[!.]*.usage.json"))),
        columns=["rule", "seconds", "cpu_seconds", "peak_mb", "mem_mb"],
    )
    jobs["share"] = 100 * jobs.peak_mb / jobs.mem_mb
    table = jobs.groupby("rule").agg(
        jobs=("seconds", "size"),
        seconds=("seconds", "sum"),
        cpu_seconds=("cpu_seconds", "sum"),
        peak_mb=("peak_mb", "max"),
        percent_of_mem_mb=("share", "max"),
    )
    return table.sort_values("seconds", ascending=False).reset_index()
