"""Checking a run against its published tables."""

from pathlib import Path

import pandas as pd

from dmhr.core.tables import read_table
from dmhr.errors import InputError

# Time and memory differ on every run.
_UNREPEATABLE = {"usage.tsv"}
_COLUMNS = ["table", "rows", "published_rows", "cells_that_differ", "largest_difference", "verdict"]


def compare(made: list[Path], published: Path) -> pd.DataFrame:
    files = [f for f in sorted(published.glob("tables/*.tsv")) if f.name not in _UNREPEATABLE]
    if not files:
        raise InputError(f"{published} holds no published tables to compare with")
    by_name = {file.name: file for file in made}
    rows = [_compare_table(by_name.get(file.name), file) for file in files]
    return pd.DataFrame(rows, columns=_COLUMNS, dtype=object)


def _compare_table(new_file: Path | None, old_file: Path) -> tuple:
    old = read_table(old_file)
    if new_file is None:
        return old_file.name, None, len(old), None, None, "not run"
    new = read_table(new_file)
    if new.shape != old.shape or list(new) != list(old):
        return old_file.name, len(new), len(old), None, None, "differs"
    differing = int(((new != old) & ~(new.isna() & old.isna())).to_numpy().sum())
    gaps = (new.select_dtypes("number") - old.select_dtypes("number")).abs()
    largest = round(float(gaps.fillna(0).to_numpy().max(initial=0)), 3)
    return old_file.name, len(new), len(old), differing, largest, "differs" if differing else "same"
