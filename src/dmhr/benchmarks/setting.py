"""A generated corpus, run through the workflow as a user would."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml

from dmhr.benchmarks.scratch import claimed
from dmhr.cli.workflow import snakemake_arguments
from dmhr.config.loading import load_settings
from dmhr.core.files import atomic, write_text

SEED = 2013


def generated_experiment(
    folder: Path, name: str, write: Callable[[Path, int, int], Any], tokens: int, **settings: Any
) -> Path:
    """Write the corpus unless it is there, and its experiment file. Returns the results folder."""
    corpus = claimed(folder / name)
    experiment_file = claimed(folder / f"{name}.yaml")
    results = claimed(folder / "results" / name)
    if not corpus.exists():
        with atomic(corpus) as partial:
            partial.mkdir()
            write(partial, tokens, SEED)
    experiment = {
        "description": f"{tokens:,} generated tokens.",
        "synthetic": True,
        "sources": {"generated": {"files": f"{name}/part-*"}},
        "dictionary": {"file": f"{name}/dictionary.tab"},
        # Generated words mean nothing to a pretrained model.
        "models": load_settings({"experiment": "sample"}).models,
    }
    write_text(experiment_file, yaml.safe_dump(experiment | settings))
    return results


def run_workflow(results: Path, *targets: str) -> float:
    """Make these files of the results folder, and return the seconds that it took."""
    wanted = [f"results/{results.name}/{target}" for target in targets]
    arguments = snakemake_arguments([f"{results.name}.yaml", "--quiet", "all", "--", *wanted])
    started = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "snakemake", *arguments], cwd=results.parents[1], check=True
    )
    return time.perf_counter() - started
