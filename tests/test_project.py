"""The package's layers, and the script that installs it."""

import os
import re
import shutil
import subprocess

import pytest
from conftest import ROOT

LAYERS = [
    "errors",
    "core",
    "config",
    "kernels",
    "corpus",
    "annotate",
    "tokens",
    "tensor",
    "models",
    "dictionary",
    "questions",
    "evaluation",
    "thesaurus",
    "index",
    "api",
    "report",
    "web",
    "runner",
    "cli",
    "sample",
    "benchmarks",
]


def test_a_stage_imports_only_from_earlier_ones():
    package = ROOT / "src/dmhr"
    assert {path.stem for path in package.glob("[a-z]*")} - {"py"} == set(LAYERS)
    for file in package.glob("*/**/*.py"):
        layer = LAYERS.index(file.relative_to(package).parts[0])
        imported = re.findall(r"(?m)^ *from dmhr\.(\w+)", file.read_text(encoding="utf-8"))
        assert all(LAYERS.index(name) <= layer for name in imported), file


@pytest.mark.parametrize("other", ["python3.12", None])
def test_the_run_script_passes_over_python_3_14(tmp_path, other):
    (tmp_path / "bin").mkdir()
    for name in ("run", "requirements.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    for tool in ("cat", "cksum", "dirname"):
        os.symlink(shutil.which(tool), tmp_path / "bin" / tool)
    for name, version in [("python3", "3.14.0"), (other, "3.12.9")][: 1 + bool(other)]:
        script = f'[ "$1" = --version ] && echo Python {version} || {{ echo {name} "$2"; exit 3; }}'
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)
    environment = {"PATH": str(tmp_path / "bin")}
    done = subprocess.run(
        [tmp_path / "run", "true"], env=environment, capture_output=True, text=True
    )
    if other:
        assert done.stdout == "python3.12 venv\n"
    else:
        assert done.returncode == 1 and "needs Python 3.11, 3.12 or 3.13" in done.stderr
