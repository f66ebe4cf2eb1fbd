"""Checking a run's tables against the published ones."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from dmhr.core.tables import read_table
from dmhr.errors import InputError
from dmhr.evaluation.scores import SIGNIFICANCE_LEVEL
from dmhr.report.tolerances import MOVING_COLUMNS, P_COLUMNS, MovingColumns, Tolerances

SAME, CLOSE, DIFFERS, NOT_COMPARED = "same", "close", "differs", "not compared"

# Time and memory differ on every run.
_UNREPEATABLE = "usage"
# One changed answer reshuffles the random examples.
_EXAMPLES = "error_examples"
_EXACT = {"corpus", "filters", "filter_examples", "questions", "tensor", "top_tuples", "models"}
_EXACT |= {"skipped", "interval_check", "annotation", "lemmas", "tuples"}
# Only named targets make these, so a run may be without them.
_OPTIONAL = {"ablation_links", "ablation_size", "ablation_filters", "ablation_lemmas"}
_OPTIONAL |= {"findings_by_size", "tuning"}
_REQUIRED = _EXACT.union([_EXAMPLES], MOVING_COLUMNS) - _OPTIONAL


class TableCheck(NamedTuple):
    verdict: str
    remark: str = ""


def compare(made: list[Path], published: Path, drifts: Mapping[str, float]) -> pd.DataFrame:
    """A verdict and a remark for each table. `made` has the run's files."""
    published_files = _tables_among(list(published.glob("tables/[!.]*")))
    if not published_files:
        raise InputError(f"{published} holds no published tables to compare with")
    made_files = _tables_among(made)
    tolerances = Tolerances(drifts, read_table(made_files["questions"]))
    rows = []
    for name in sorted(made_files.keys() | published_files.keys()):
        if name in made_files and name in published_files:
            check = _check_table(made_files[name], published_files[name], tolerances)
        else:
            verdict = DIFFERS if name in _REQUIRED else NOT_COMPARED
            check = TableCheck(
                verdict, "not published" if name in made_files else "not in this run"
            )
        rows.append({"table": f"{name}.tsv"} | check._asdict())
    return pd.DataFrame(rows)


def _tables_among(files: list[Path]) -> dict[str, Path]:
    return {
        file.stem: file for file in files if file.suffix == ".tsv" and file.stem != _UNREPEATABLE
    }


def _check_table(made_file: Path, published_file: Path, tolerances: Tolerances) -> TableCheck:
    made, published = read_table(made_file), read_table(published_file)
    if made.equals(published):
        return TableCheck(SAME)
    if list(made) != list(published):
        return TableCheck(DIFFERS, f"the published columns are {', '.join(published)}")
    if made_file.stem == _EXAMPLES:
        return _check_examples(made, published)
    if len(made) != len(published):
        return TableCheck(DIFFERS, f"{len(made)} rows, and {len(published)} are published")

    changed = (made != published) & ~(made.isna() & published.isna())
    # Each cell's move as a share of its tolerance. A cell without a tolerance must not change.
    shares = pd.DataFrame(np.where(changed, np.inf, 0), columns=made.columns)
    if moving := MOVING_COLUMNS.get(made_file.stem):
        for column, share in _shares_of_tolerance(made, published, moving, tolerances).items():
            shares[column] = share.fillna(np.inf).where(changed[column], 0)

    too_far = np.argwhere(shares > 1)
    if not len(too_far):
        moved, largest = changed.to_numpy().sum(), shares.to_numpy().max()
        return TableCheck(CLOSE, f"{moved} moved, by up to {largest:.0%} of the tolerance")
    row, column = too_far[0]
    line = row + 2  # lines count from 1, and the first has the titles
    return TableCheck(
        DIFFERS,
        f"{len(too_far)} beyond the tolerance; on line {line}, {made.columns[column]} is "
        f"{made.iat[row, column]}, and {published.iat[row, column]} is published",
    )


def _check_examples(made: pd.DataFrame, published: pd.DataFrame) -> TableCheck:
    if set(made.model) != set(published.model):
        return TableCheck(DIFFERS, "the examples are of other models")
    return TableCheck(CLOSE, "other random examples")


def _shares_of_tolerance(
    made: pd.DataFrame, published: pd.DataFrame, moving: MovingColumns, tolerances: Tolerances
) -> dict[str, pd.Series]:
    """For the columns that may move. A share is NaN where either cell is not a number."""
    shares = {}
    for column, tolerance in tolerances.of_cells(made, moving).items():
        new, old = (pd.to_numeric(table[column], errors="coerce") for table in (made, published))
        if column in P_COLUMNS:
            new, old = np.log(new), np.log(old)
        shares[column] = (new - old).abs() / tolerance
    for column in moving.unchecked:
        shares[column] = pd.Series(0.0, made.index)
    if "verdict" in made:
        # A verdict changes only together with the p-value that decides it.
        decided = _crosses_level(made.p_holm, published.p_holm)
        both_sets = _crosses_level(made.p_holm_both_sets, published.p_holm_both_sets)
        shares["verdict"] = pd.Series(np.where(decided, 0, np.inf))
        shares["borderline"] = pd.Series(np.where(decided | both_sets, 0, np.inf))
    return shares


def _crosses_level(first: pd.Series, second: pd.Series) -> pd.Series:
    """Whether the level of significance lies between two p-values. One printed as 0.05 is at it."""
    both = pd.concat([first, second], axis=1).apply(pd.to_numeric, errors="coerce")
    return (both.min(axis=1) <= SIGNIFICANCE_LEVEL) & (both.max(axis=1) >= SIGNIFICANCE_LEVEL)
