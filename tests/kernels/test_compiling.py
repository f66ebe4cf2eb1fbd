"""An edit anywhere in `kernels/` reaches the machine code, which is cached otherwise."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from conftest import ROOT

PACKAGE = ROOT / "src/dmhr"
CALLEE = """
from dmhr.kernels.compiling import compiled

FACTOR = 2

@compiled()
def offset():
    return 100
"""
CALLER = """
from dmhr.kernels.callee import FACTOR, offset
from dmhr.kernels.compiling import compiled
from dmhr.kernels.rows import aligned, dot, width_of

@compiled()
def total(width, matrix):
    return FACTOR * dot(width, matrix, 0, matrix, 0) + offset()

matrix = aligned(1, 16)
matrix[0, 0] = 3
print(int(total(width_of(matrix), matrix)), "cached" if total.stats.cache_hits else "compiled")
"""


@pytest.fixture
def kernels(tmp_path):
    """A copy of the folder, with a function that uses code and a constant of two other files."""
    folder = tmp_path / "dmhr/kernels"
    shutil.copytree(PACKAGE / "kernels", folder, ignore=shutil.ignore_patterns("__pycache__"))
    (folder.parent / "__init__.py").touch()
    (folder / "callee.py").write_text(CALLEE)
    (folder / "caller.py").write_text(CALLER)
    return folder


def call(kernels):
    root = kernels.parents[1]
    environment = os.environ | {"HOME": str(root / "home"), "PYTHONPATH": str(root)}
    for name in ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME"):
        environment.pop(name, None)
    command = [sys.executable, "-B", "-c", "import dmhr.kernels.caller"]
    return subprocess.check_output(command, cwd=root, env=environment, text=True).strip()


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.mark.slow
def test_an_edit_to_another_file_makes_the_new_code_run(kernels):
    assert [call(kernels), call(kernels)] == ["118 compiled", "118 cached"]
    edit(kernels / "rows.py", "total, left, right", "left, left, right")  # 3 + 3 * 3
    assert call(kernels) == "124 compiled"
    edit(kernels / "callee.py", "FACTOR = 2", "FACTOR = 3")
    edit(kernels / "callee.py", "return 100", "return 200")
    assert call(kernels) == "236 compiled"


@pytest.mark.slow
def test_an_installation_that_cannot_be_written_still_runs(kernels):
    # A file in a folder's place stops even the superuser from writing there.
    (kernels / "__pycache__").touch()
    home = kernels.parents[1] / "home"
    home.touch()
    assert call(kernels) == "118 compiled"
    home.unlink()
    assert [call(kernels), call(kernels)] == ["118 compiled", "118 cached"]


def test_the_cache_key_covers_all_that_is_compiled():
    for file in PACKAGE.rglob("*.py"):
        code = file.read_text(encoding="utf-8")
        imported = re.findall(r"(?m)^ *(?:from|import) ([\w.]+)", code)
        if file.parent.name == "kernels":
            ours = [name for name in imported if name.startswith("dmhr")]
            assert all(name.startswith("dmhr.kernels.") for name in ours), file
            assert "njit" not in code or file.name == "compiling.py", file
        else:
            assert not {"numba", "llvmlite"} & {name.split(".")[0] for name in imported}, file
            assert "dmhr.kernels.compiling" not in imported, file
