"""Published benchmark tables, in which a run replaces only its own rows."""

from pathlib import Path

import pandas as pd

from dmhr.benchmarks.measure import hardware
from dmhr.core.tables import format_table, read_table, write_table
from dmhr.errors import InputError

PUBLISHED = Path("results/published")


class BenchmarkTable:
    def __init__(self, path: Path, keys: list[str]) -> None:
        """A new row replaces the old ones that agree with it in the columns `keys`.

        Any other file than such a table is refused here, before hours are spent on measuring.
        """
        self._path, self._keys = path, keys
        if path.exists() and not {*keys, "hardware"} <= _columns(path):
            raise InputError(f"{path} is not a table of this benchmark: choose another --output")

    def record(self, rows: pd.DataFrame) -> None:
        table = rows.assign(hardware=hardware())
        print(format_table(table, decimals=2))
        if self._path.exists():
            old = read_table(self._path)
            is_replaced = old.set_index(self._keys).index.isin(table.set_index(self._keys).index)
            table = pd.concat([old[~is_replaced], table])
        decimals = 4 if "ours_s" in table else 2  # some stages take milliseconds
        write_table(table.sort_values(self._keys, kind="stable"), self._path, decimals)


def _columns(path: Path) -> set[str]:
    if not path.is_file():
        return set()
    with path.open(encoding="utf-8", errors="replace") as file:
        return set(file.readline().rstrip("\n").split("\t"))
