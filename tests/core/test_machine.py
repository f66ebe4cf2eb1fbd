import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from dmhr.core.machine import memory_mb, peak_memory_mb

GB = str(2**30)


@pytest.mark.parametrize(
    ("groups", "files", "expected"),
    [
        ("0::/", {"memory.max": GB}, 1024),
        ("0::/docker/abc", {"memory.max": GB}, 1024),
        ("0::/job/step", {"job/memory.max": GB, "job/step/memory.max": "max"}, 1024),
        ("3:cpu:/a\n4:memory:/a", {"memory/a/memory.limit_in_bytes": GB}, 1024),
        ("4:memory:/", {"memory/memory.limit_in_bytes": "9223372036854771712"}, None),
        ("0::/a", {"a/memory.max": "max", "b/memory.max": GB}, None),
    ],
)
def test_a_control_group_limits_the_memory(tmp_path, groups, files, expected):
    whole = memory_mb(tmp_path)
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | {"proc/self/cgroup": groups}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert whole > 1024 and memory_mb(tmp_path) == (expected or whole)


def peak_after(code):
    script = f"from dmhr.core.machine import peak_memory_mb; {code}; print(peak_memory_mb())"
    return float(subprocess.check_output([sys.executable, "-c", script]))


def test_a_jobs_peak_counts_what_it_freed_and_not_what_its_parent_holds():
    held = np.ones(300 << 20, np.uint8)
    small, large = peak_after("pass"), peak_after("len(b'x' * (100 << 20))")
    assert 90 < large - small < 110 and large < len(held) >> 20


@pytest.mark.parametrize(("platform", "reported"), [("darwin", 300 << 20), ("linux", 300 << 10)])
def test_the_peak_is_known_without_proc(tmp_path, monkeypatch, platform, reported):
    monkeypatch.setattr("sys.platform", platform)
    monkeypatch.setattr("resource.getrusage", lambda whose: SimpleNamespace(ru_maxrss=reported))
    assert peak_memory_mb(root=tmp_path) == 300


def test_jobs_take_the_gpus_in_turn_and_a_killed_one_frees_its_place():
    code = "from dmhr.core.machine import least_used_gpu as g; print(g(3), g(3)); input()"
    jobs = []

    def start():
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        jobs.append(subprocess.Popen([sys.executable, "-u", "-c", code], text=True, **pipes))
        return jobs[-1].stdout.readline().strip()

    try:
        assert [start() for _ in range(4)] == ["0 0", "1 1", "2 2", "0 0"]
        jobs[2].kill()
        jobs[2].wait()
        assert start() == "2 2"
    finally:
        for job in jobs:
            job.kill()
            job.communicate()
