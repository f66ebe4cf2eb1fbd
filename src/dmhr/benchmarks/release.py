"""This code against a checkout of an earlier release, each run as a user would run it."""

import ctypes
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import yaml

from dmhr.benchmarks.generated_files import write_parsed_corpus
from dmhr.benchmarks.measure import cpu_seconds, measure
from dmhr.benchmarks.scratch import claimed
from dmhr.benchmarks.setting import SEED
from dmhr.core.tables import read_table
from dmhr.errors import InputError, Unavailable

CONCORDANCE_TOKENS = 50_000
THIS_CODE, RELEASE = "this code", "release"
_PR_SET_CHILD_SUBREAPER = 36

# The words that follow `dmhr`.
Command = list[str]


class SpeedRow(NamedTuple):
    """A row of `speed.tsv`."""

    task: str
    side: str
    seconds: float
    cpu_seconds: float  # of every process that the commands started
    peak_mb: int  # of the largest of them
    input: str


class Side(NamedTuple):
    name: str
    checkout: Path
    scratch: Path

    def empty_folder(self, purpose: str) -> Path:
        folder = claimed(self.scratch / f"{purpose}-{self.name.replace(' ', '-')}")
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        return folder

    def freshly_installed(self) -> dict[str, str]:
        """Its environment, as pip leaves it: Python's bytecode is there, and numba's is not."""
        source = self.checkout / "src"
        subprocess.run([sys.executable, "-m", "compileall", "-q", source], check=True)
        return {"PYTHONPATH": str(source), "NUMBA_CACHE_DIR": str(self.empty_folder("numba"))}

    def has_english_wordnet(self) -> bool:
        defaults = yaml.safe_load((self.checkout / "config.yaml").read_bytes())
        return "english" in defaults.get("wordnet", {})


def side_of(name: str, checkout: Path, scratch: Path) -> Side:
    if not (checkout / "src" / "dmhr").is_dir():
        raise InputError(f"{checkout} is not a checkout of dmhr: it has no src/dmhr")
    return Side(name, checkout.absolute(), scratch.absolute())


def concordance(
    side: Side, mirror: Path | None, corpus: Path | None, encoder: bool
) -> pd.DataFrame:
    """From a parsed file to its first concordance: just after an install, and then once more.

    Of the release, only the run of `lookups` is timed, which its concordances need. Most of that
    time is its encoder's, so it can be run without.
    """
    init = ["init", str(corpus.absolute())] if corpus else _init_on_generated_text(side)
    workload = corpus.name if corpus else f"{CONCORDANCE_TOKENS:,} generated tokens"
    if side.name == THIS_CODE:
        search = ["concordance", '[tag="N.*"]']
        untimed, timed = [], [init, ["run", "concordances", *_config(mirror)], search]
    elif encoder:
        untimed, timed = [init], [["run", "lookups", *_config(mirror)]]
    else:
        side = side._replace(name=f"{side.name} without its encoder")
        untimed, timed = [init], [["run", "lookups", *_config(mirror, "models=[BEST, SPACY]")]]
    variables = side.freshly_installed()
    rows = []
    for task in ("concordance, first run", "concordance, later run"):
        cost = _cost(side.empty_folder("concordance"), variables, untimed, timed)
        rows.append(SpeedRow(task, side.name, *cost, workload))
    return pd.DataFrame(rows)


def _init_on_generated_text(side: Side) -> Command:
    folder = side.empty_folder("corpus")
    (file,) = write_parsed_corpus(folder, CONCORDANCE_TOKENS, SEED)
    return ["init", str(file), "--dictionary", str(folder / "dictionary.tab")]


def open_preset(side: Side, mirror: Path | None) -> pd.DataFrame:
    """All of `open` just after an install, with the encoder and without the English wordnet."""
    folder = side.empty_folder("open")
    settings = ["wordnet={english: null}"] if side.has_english_wordnet() else []
    command = ["run", "open", *_config(mirror, *settings)]
    cost = _cost(folder, side.freshly_installed(), untimed=[], timed=[command])
    skipped = read_table(folder / "results/open/tables/skipped.tsv")
    if len(skipped):
        raise InputError(f"{folder} skipped {', '.join(skipped.model)}, so its time does not count")
    return pd.DataFrame([SpeedRow("open", side.name, *cost, "open")])


def _config(mirror: Path | None, *settings: str) -> list[str]:
    words = [*settings, f"mirror={mirror.absolute()}"] if mirror else list(settings)
    return ["--config", *words] if words else []


def _cost(
    folder: Path, variables: dict[str, str], untimed: list[Command], timed: list[Command]
) -> tuple[float, float, int]:
    """Seconds, CPU seconds and megabytes."""
    if sys.platform != "linux":
        raise Unavailable("This benchmark counts the time of orphaned processes, and needs Linux.")
    measured = measure(commands, folder, variables, untimed, timed)
    return measured.seconds, measured.answer, round(measured.peak_mb)


def commands(
    folder: Path, variables: dict[str, str], untimed: list[Command], timed: list[Command]
) -> Callable[[], float]:
    """A contender, whose work returns its CPU seconds."""
    # A run need not wait for the process that forks its jobs. Adopting that gives us their time.
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    def run_all(some: list[Command]) -> float:
        before = cpu_seconds()
        for command in some:
            dmhr = [sys.executable, "-c", "from dmhr.cli import main; main()", *command]
            if subprocess.run(dmhr, cwd=folder, env=os.environ | variables).returncode:
                raise InputError(f"`dmhr {' '.join(command)}` failed in {folder}")
        with suppress(ChildProcessError):
            while True:
                os.wait()
        return cpu_seconds() - before

    run_all(untimed)
    return lambda: run_all(timed)
