"""The whole workflow on a generated corpus: time, and memory against what is declared."""

import shutil
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from dmhr.benchmarks.generated_files import (
    write_parsed_corpus,
    write_raw_corpus,
    write_vertical_corpus,
)
from dmhr.benchmarks.setting import generated_experiment, run_workflow
from dmhr.config.loading import load_settings
from dmhr.report.run import usage_table


class _Trial(NamedTuple):
    write_corpus: Callable[[Path, int, int], list[Path]]
    target: str


_TRIALS = {
    "papers": _Trial(write_parsed_corpus, "report.html"),
    "parsed": _Trial(write_parsed_corpus, "report.html"),
    "raw": _Trial(write_raw_corpus, "tables/filters.tsv"),
    "vertical": _Trial(write_vertical_corpus, "tables/filters.tsv"),
}
_WHOLE = "whole run"
_SLACK = 1.2  # ten times the input may cost twelve times the time


def run(kind: str, folder: Path, tokens: int) -> pd.DataFrame:
    """A row for each rule, and one for the whole run's wall-clock time."""
    trial = _TRIALS[kind]
    changes: dict[str, object] = {}
    if kind == "papers":
        # With a shard for each file, the corpus is not stored a second time in pieces.
        changes = {"models": load_settings({"experiment": "hrwac"}).models, "shard_mb": 1024}
    results = generated_experiment(
        folder, f"{kind}-{tokens}", trial.write_corpus, tokens, **changes
    )
    shutil.rmtree(results, ignore_errors=True)  # an earlier trial's: any other was refused above
    seconds = run_workflow(results, trial.target)
    usage = usage_table(results / "logs")
    sums = usage[["jobs", "cpu_seconds"]].sum()
    peaks = usage[["peak_mb", "percent_of_mem_mb"]].max()
    whole = {"rule": _WHOLE, "seconds": seconds, **sums, **peaks}
    table = pd.concat([pd.DataFrame([whole]), usage]).assign(corpus=kind, tokens=tokens)
    return table[["corpus", "tokens", *usage.columns]].astype({"jobs": int})


def shortfalls(table: pd.DataFrame) -> list[str]:
    """Rules that outgrew their `mem_mb`, and steps in size that cost too much time."""
    over = table[(table.percent_of_mem_mb > 100) & (table.rule != _WHOLE)]
    faults = [
        f"{row.rule} took {row.percent_of_mem_mb:.0f}% of its mem_mb at {row.tokens:,} tokens"
        for row in over.itertuples()
    ]
    whole = table[table.rule == _WHOLE].sort_values("tokens")
    for small, large in pairwise(whole.itertuples()):
        size, time = large.tokens / small.tokens, large.seconds / small.seconds
        if time > _SLACK * size:
            faults.append(f"{size:.3g} times the input took {time:.3g} times as long")
    return faults
