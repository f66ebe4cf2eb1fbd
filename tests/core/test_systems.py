"""macOS and Windows, imitated by hiding what only Linux has. No real one is tried here."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from snakemake.script import PythonScript

from dmhr.benchmarks import measure
from dmhr.core.machine import processor_kind, processor_name
from dmhr.errors import Unavailable
from dmhr.runner.patches import fork_scripts


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_on_windows_the_first_command_points_to_wsl():
    done = python(
        "import sys; sys.platform = 'win32'; sys.modules.update(fcntl=None, resource=None)\n"
        "from dmhr.cli import main"
    )
    assert done.returncode == 1 and "wsl --install" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_processor_has_a_name_without_proc(tmp_path, monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "arm64")
    assert processor_name(tmp_path) == processor_kind(tmp_path) == "arm64"


def test_benchmarks_count_cores_without_affinity_and_refuse_to_fake_a_limit(monkeypatch):
    monkeypatch.delattr("os.sched_getaffinity", raising=False)
    monkeypatch.delattr("os.sched_setaffinity", raising=False)
    monkeypatch.setattr("os.cpu_count", lambda: 7)
    assert measure.hardware().endswith("7 cores")
    with pytest.raises(Unavailable, match="Linux"):
        measure.measure(print, cores=1)


def test_many_buckets_open_under_the_file_limit_of_macos():
    done = python(
        "from resource import *; setrlimit(RLIMIT_NOFILE, (256, getrlimit(RLIMIT_NOFILE)[1]))\n"
        "from dmhr.core.spill import Buckets\n"
        "print(len(Buckets.for_rows(10**12, None, word='u4')))"
    )
    assert int(done.stdout) > 256


@pytest.mark.parametrize(("system", "forks"), [("darwin", False), ("linux", True)])
def test_jobs_are_not_forked_on_macos(monkeypatch, system, forks):
    start_afresh = PythonScript.execute_script
    monkeypatch.setattr(PythonScript, "execute_script", start_afresh)  # restored afterwards
    monkeypatch.setattr("sys.platform", system)
    fork_scripts(SimpleNamespace(is_main_process=True), [])
    assert (PythonScript.execute_script is not start_afresh) == forks
