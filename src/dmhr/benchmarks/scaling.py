"""The whole workflow on a generated corpus: time, and memory against what is declared."""

import shutil
from itertools import pairwise
from pathlib import Path

import pandas as pd

from dmhr.benchmarks.generated_files import (
    write_parsed_corpus,
    write_raw_corpus,
    write_vertical_corpus,
)
from dmhr.benchmarks.setting import generated_experiment, run_workflow
from dmhr.config.settings import load_settings
from dmhr.report.run import usage_table

_RUNS = {
    "papers": (write_parsed_corpus, "report.html"),
    "parsed": (write_parsed_corpus, "report.html"),
    "raw": (write_raw_corpus, "tables/filters.tsv"),
    "vertical": (write_vertical_corpus, "tables/filters.tsv"),
}
_WHOLE = "whole run"
_SLACK = 1.2  # ten times the input may cost twelve times the time


def run(kind: str, folder: Path, tokens: int) -> pd.DataFrame:
    """A row for each rule, and one for the whole run's wall-clock time."""
    write, target = _RUNS[kind]
    # With a shard for each file, the corpus is not stored a second time in pieces.
    papers = {"models": load_settings({"experiment": "hrwac"})["models"], "shard_mb": 1024}
    own = papers if kind == "papers" else {}
    results = generated_experiment(folder, f"{kind}-{tokens}", write, tokens, **own)
    shutil.rmtree(results, ignore_errors=True)
    seconds = run_workflow(results, target)
    usage = usage_table(results / "logs")
    totals = usage[["jobs", "cpu_seconds"]].sum(), usage[["peak_mb", "percent_of_mem_mb"]].max()
    whole = {"rule": _WHOLE, "seconds": seconds, **totals[0], **totals[1]}
    table = pd.concat([pd.DataFrame([whole]), usage]).assign(corpus=kind, tokens=tokens)
    return table[["corpus", "tokens", *usage.columns]].astype({"jobs": int})


def shortfalls(table: pd.DataFrame) -> list[str]:
    """Rules that outgrew their `mem_mb`, and steps in size that cost too much time."""
    over = table[(table.percent_of_mem_mb > 100) & (table.rule != _WHOLE)]
    found = [
        f"{row.rule} took {row.percent_of_mem_mb:.0f}% of its mem_mb at {row.tokens:,} tokens"
        for row in over.itertuples()
    ]
    whole = table[table.rule == _WHOLE].sort_values("tokens")
    for small, large in pairwise(whole.itertuples()):
        size, time = large.tokens / small.tokens, large.seconds / small.seconds
        if time > _SLACK * size:
            found.append(f"{size:.3g} times the input took {time:.3g} times as long")
    return found
