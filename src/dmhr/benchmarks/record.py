"""Published benchmark tables, in which a run replaces only its own rows."""

from pathlib import Path

import pandas as pd

from dmhr.benchmarks.measure import hardware
from dmhr.core.tables import format_table, read_table, write_table

PUBLISHED = Path("results/published")


def record(table: pd.DataFrame, path: Path, keys: list[str]) -> None:
    table = table.assign(hardware=hardware())
    print(format_table(table, 2))
    if path.exists():
        old = read_table(path)
        table = pd.concat(
            [old[~old.set_index(keys).index.isin(table.set_index(keys).index)], table]
        )
    write_table(table.sort_values(keys, kind="stable"), path, 4 if "ours_s" in table else 2)
