"""The whole workflow on a generated corpus: time, and memory against what is declared."""

import shutil
from collections.abc import Callable
from contextlib import chdir
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from dmhr.annotate.file import ready_setup
from dmhr.benchmarks.generated_files import (
    write_parsed_corpus,
    write_raw_corpus,
    write_vertical_corpus,
)
from dmhr.benchmarks.scratch import claimed
from dmhr.benchmarks.setting import WHOLE_FILES_MB, generated_experiment, run_workflow
from dmhr.config import labse
from dmhr.config.home import CACHE
from dmhr.config.loading import load_settings
from dmhr.config.settings import Settings
from dmhr.core.storage import skip_reason
from dmhr.errors import InputError
from dmhr.models.encoders.fetch import fetch_labse
from dmhr.report.run import usage_table


class _Trial(NamedTuple):
    write_corpus: Callable[[Path, int, int], list[Path]]
    target: str


# The table of usage waits for both the report and the offline explorer.
_TRIALS = {
    "default": _Trial(write_raw_corpus, "lookups.json"),
    "papers": _Trial(write_parsed_corpus, "tables/usage.tsv"),
    "parsed": _Trial(write_parsed_corpus, "tables/usage.tsv"),
    "raw": _Trial(write_raw_corpus, "tables/filters.tsv"),
    "vertical": _Trial(write_vertical_corpus, "tables/filters.tsv"),
}
_WHOLE = "whole run"
_SLACK = 1.2  # ten times the input may cost twelve times the time
_MOST_MB_BY_DEFAULT = 8000  # for any job of the trial `default`


def run(kind: str, folder: Path, tokens: int) -> pd.DataFrame:
    """A row for each rule, and one for the whole run's wall-clock time."""
    trial = _TRIALS[kind]
    changes: dict[str, object] = {}
    if kind == "papers":
        models = load_settings({"experiment": "hrwac"}).models
        changes = {"models": models, "shard_mb": WHOLE_FILES_MB}
    # `open` has the default annotator and the default models.
    defaults = load_settings({"experiment": "open"}) if kind == "default" else None
    if defaults:
        changes = {"models": defaults.models, "wordnet": {"english": None}}
        folder = claimed(folder / "default")  # with a cache of its own, which may be emptied
        _start_afresh(folder, defaults)
    results = generated_experiment(
        folder, f"{kind}-{tokens}", trial.write_corpus, tokens, **changes
    )
    shutil.rmtree(results, ignore_errors=True)  # an earlier trial's: any other was refused above
    required_models = defaults.models if defaults else []  # the workbench waits for only some
    seconds = run_workflow(results, trial.target, *(f"models/{name}" for name in required_models))
    require_built(results, required_models)
    usage = usage_table(results / "logs")
    sums = usage[["jobs", "cpu_seconds"]].sum()
    peaks = usage[["peak_mb", "percent_of_mem_mb"]].max()
    whole = {"rule": _WHOLE, "seconds": seconds, **sums, **peaks}
    table = pd.concat([pd.DataFrame([whole]), usage]).assign(corpus=kind, tokens=tokens)
    return table[["corpus", "tokens", *usage.columns]].astype({"jobs": int})


def _start_afresh(folder: Path, settings: Settings) -> None:
    """Forget all parses and encodings, and fetch the two networks before the clock starts."""
    for name in ("parses", "encodings"):
        shutil.rmtree(folder / CACHE / name, ignore_errors=True)
    folder.mkdir(exist_ok=True)
    with chdir(folder):
        ready_setup(settings)
        if not Path(labse.FOLDER).exists():
            fetch_labse(labse.FOLDER, settings.mirror)


def require_built(results: Path, models: list[str]) -> None:
    """A run goes on without a model that cannot be built, and its time would then say little."""
    for name in models:
        if reason := skip_reason(results / "models" / name):
            raise InputError(f"{name} was skipped, so the run does not count: {reason}")


def shortfalls(table: pd.DataFrame) -> list[str]:
    """Rules that took too much memory, and steps in size that cost too much time."""
    rules = table[table.rule != _WHOLE]
    faults = [
        f"{row.rule} took {row.percent_of_mem_mb:.0f}% of its mem_mb at {row.tokens:,} tokens"
        for row in rules[rules.percent_of_mem_mb > 100].itertuples()
    ]
    too_large = rules[(rules.corpus == "default") & (rules.peak_mb > _MOST_MB_BY_DEFAULT)]
    faults += [
        f"{row.rule} took {row.peak_mb / 1000:.1f} GB at {row.tokens:,} tokens"
        for row in too_large.itertuples()
    ]
    whole = table[table.rule == _WHOLE].sort_values("tokens")
    for small, large in pairwise(whole.itertuples()):
        size, time = large.tokens / small.tokens, large.seconds / small.seconds
        if time > _SLACK * size:
            faults.append(f"{size:.3g} times the input took {time:.3g} times as long")
    return faults
