"""The whole workflow on a generated corpus: time, and memory against what is declared."""

import shutil
from pathlib import Path

import pandas as pd

from dmhr.benchmarks.parsed_corpus import write_parsed_corpus, write_raw_corpus
from dmhr.benchmarks.setting import generated_experiment, run_workflow
from dmhr.experiment.settings import load_settings
from dmhr.report.run import usage_table

_RUNS = {
    "parsed": (write_parsed_corpus, "report.html"),
    "raw": (write_raw_corpus, "tables/filters.tsv"),
}


def run(kind: str, folder: Path, tokens: int) -> pd.DataFrame:
    """A row for each rule, and one for the whole run's wall-clock time."""
    write, target = _RUNS[kind]
    # gensim's time is simply words times epochs, so its models, and BEST's share, are left out.
    models = [name for name in load_settings({})["models"] if name not in ("SGNS", "FASTTEXT")]
    changes = {"models": models, "definitions": {"BEST": {"members": {"BEST-COUNTS": 1}}}}
    results = generated_experiment(folder, f"{kind}-{tokens}", write, tokens, **changes)
    shutil.rmtree(results, ignore_errors=True)
    seconds = run_workflow(results, target)
    usage = usage_table(results / "logs")
    totals = usage[["jobs", "cpu_seconds"]].sum(), usage[["peak_mb", "percent_of_mem_mb"]].max()
    whole = {"rule": "whole run", "seconds": seconds, **totals[0], **totals[1]}
    table = pd.concat([pd.DataFrame([whole]), usage]).assign(corpus=kind, tokens=tokens)
    return table[["corpus", "tokens", *usage.columns]].astype({"jobs": int})
