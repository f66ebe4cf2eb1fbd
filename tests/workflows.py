"""Running the workflow in a folder, as a user does."""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter

from conftest import ROOT


def dmhr_command(*arguments):
    return [sys.executable, "-c", "from dmhr.cli import main; main()", *map(str, arguments)]


def dmhr(folder, *arguments, check=True, **options):
    done = subprocess.run(
        dmhr_command(*arguments), cwd=folder, capture_output=True, text=True, **options
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr[-6000:]
    return done


def copy_project(folder):
    """A checkout of its own, whose files a test may edit."""
    for name in ("src", "workflow", "envs", "profiles"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("Snakefile", "config.yaml"):
        shutil.copy2(ROOT / name, folder)


def snakemake(folder, *arguments):
    """The plain command in such a checkout."""
    environment = os.environ | {"PYTHONPATH": str(folder / "src")}
    command = [sys.executable, "-m", "snakemake", "--cores", "2", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stdout + done.stderr[-6000:]
    return done.stdout + done.stderr


def planned(dry_run):
    """How many jobs of each rule a dry run lists."""
    return Counter(re.findall(r"^(?:local)?rule (\w+):", dry_run, re.MULTILINE))


def tables_of(run):
    return {f.name: f.read_text() for f in (run / "tables").glob("*.tsv") if f.name != "usage.tsv"}
