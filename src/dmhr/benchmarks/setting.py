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
from dmhr.errors import InputError

SEED = 2013
# With a shard for each generated file, the corpus is not stored a second time in pieces.
WHOLE_FILES_MB = 1024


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


def token_files(results: Path) -> list[Path]:
    """The token tables in the corpus's order. Those of an earlier `shard_mb` would count twice."""
    files = []
    for part in sorted(results.glob("tokens/*/")):
        shards = sorted(part.glob("*.parquet"), key=lambda file: int(file.name.partition("-")[0]))
        if len({file.stem.rpartition("-")[2] for file in shards}) > 1:
            raise InputError(
                f"{part} has shards of two sizes: delete it, and run the workflow again"
            )
        files += shards
    return files
