"""Each patch of Snakemake still has its effect, so that an upgrade cannot undo one silently."""

import re
import subprocess
import sys

import pytest
from conftest import ROOT
from snakemake.scheduling.job_scheduler import JobScheduler
from workflows import planned, snakemake

from dmhr.core.machine import memory_mb
from dmhr.runner import patches

pytestmark = pytest.mark.slow

SNAKEFILE = """
import threading

from dmhr.runner.patches import keep_one_timer, limit_memory

if not config.get("unpatched"):
    keep_one_timer()
limit_memory(workflow)

onsuccess:
    timers = [thread for thread in threading.enumerate() if isinstance(thread, threading.Timer)]
    print("timers:", len(timers), "awaited:", sum(not timer.daemon for timer in timers))

rule all:
    input: [f"{n}.done" for n in range(12)]

rule one:
    output: touch("{n}.done")

rule large:
    output: "{n}.large"
    resources: mem_mb=10**9
    shell: "mkdir running; sleep 0.3; rmdir running; echo {resources.mem_mb} > {output}"
"""


def timers_left(output):
    return int(re.search(r"timers: (\d+)", output)[1])


def test_finished_jobs_leave_no_timers_and_a_rate_limit_still_ends(tmp_path):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    output = snakemake(tmp_path, "--max-jobs-per-timespan", "5/1s")
    assert len(list(tmp_path.glob("*.done"))) == 12
    assert timers_left(output) <= 2  # one may be just ending
    assert "awaited: 0" in output and "dmhr cannot" not in output
    # If this fails, Snakemake has mended itself, and the patch can go.
    unpatched = ["--forceall", "--max-jobs-per-timespan", "99/2s", "--config", "unpatched=1"]
    assert timers_left(snakemake(tmp_path, *unpatched)) > 2


@pytest.mark.parametrize("limit", [None, "mem_mb=3000", "mem=3GB"])
def test_jobs_share_the_machines_memory_unless_the_user_sets_a_limit(tmp_path, limit):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    snakemake(tmp_path, "1.large", "2.large", *(["--resources", limit] if limit else []))
    granted = int((tmp_path / "2.large").read_text())
    assert granted == pytest.approx(3000 if limit else 0.9 * memory_mb(), abs=2)


def test_a_cluster_job_is_not_limited_by_the_submitting_machine(tmp_path):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    assert "mem_mb=1000000000" in snakemake(tmp_path, "1.large", "--jobs", "9", "--dry-run")


def test_the_timer_patch_warns_of_a_changed_snakemake_and_leaves_it_alone(monkeypatch, caplog):
    monkeypatch.delattr(JobScheduler, "_schedule_reevalutation")
    patches.keep_one_timer()
    assert not hasattr(JobScheduler, "_schedule_reevalutation")

    def changed(scheduler, delay, reason):
        return delay, reason

    monkeypatch.setattr(JobScheduler, "_schedule_reevalutation", changed, raising=False)
    patches.keep_one_timer()
    assert JobScheduler._schedule_reevalutation(None, 1, "new") == (1, "new")
    assert caplog.text.count("dmhr cannot limit the scheduler's timers") == 2


FORKED = """
from dmhr.runner.patches import fork_scripts

rule forked:
    output: "forked.{n}"
    script: "job.py"

rule fresh:
    output: "fresh.{n}"
    script: "job.py"

fork_scripts(workflow, ["fresh"])
"""
JOB = """
import os, sys
open(snakemake.output[0], "w").write(f"{'pandas' in sys.modules} {os.environ.get('USED')}")
os.environ["USED"] = "yes"
if snakemake.wildcards.n == "killed":
    os.kill(os.getpid(), 9)
"""


def test_forked_jobs_have_the_libraries_share_no_state_and_can_fail(tmp_path):
    (tmp_path / "Snakefile").write_text(FORKED)
    (tmp_path / "job.py").write_text(JOB)
    snakemake(tmp_path, "forked.1", "forked.2", "forked.3", "fresh.1")
    assert {file.read_text() for file in tmp_path.glob("forked.*")} == {"True None"}
    assert (tmp_path / "fresh.1").read_text() == "False None"
    with pytest.raises(AssertionError, match="Error in rule forked"):
        snakemake(tmp_path, "forked.killed")
    assert not (tmp_path / "forked.killed").exists()


def test_the_cpu_time_of_forked_jobs_counts_as_the_runs(tmp_path):
    (tmp_path / "job.py").write_text("open('ran', 'w').close()")
    # Exit handlers run last to first, so this one runs after that of `workers`.
    code = """
import atexit, os
atexit.register(lambda: print(os.times().children_user))
from dmhr.runner.workers import run_script
run_script("job.py", 1, None)
"""
    counted = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)
    assert (tmp_path / "ran").exists() and float(counted) > 0


STAMPED = """
from dmhr.runner.stamps import stamp_rules

rule copy:
    input: "source.txt"
    output: "results/toy/{name}.txt"
    log: "results/toy/{name}.log"
    params: code="one", settings=config.get("seed", 0)
    script: "job.py"

stamp_rules(workflow, rules, "results/toy")
"""
STAMPED_JOB = """
from dmhr.runner.job import start
start(snakemake)
open(snakemake.output[0], "w").write(" ".join(snakemake.input))
"""


def test_a_stamp_reruns_a_job_whose_settings_changed_and_is_hidden_from_it(tmp_path):
    (tmp_path / "Snakefile").write_text(STAMPED)
    (tmp_path / "job.py").write_text(STAMPED_JOB)
    (tmp_path / "source.txt").touch()
    command = ["results/toy/a.txt", "--rerun-triggers", "mtime"]
    snakemake(tmp_path, *command)
    assert (tmp_path / "results/toy/a.txt").read_text() == "source.txt"
    assert planned(snakemake(tmp_path, *command, "-n", "--config", "seed=1")) == {"copy": 1}
    assert not planned(snakemake(tmp_path, *command, "-n"))


REPORT_PATCHES = """
import atexit
from snakemake.cli import main
from snakemake.scheduling.job_scheduler import JobScheduler
from snakemake.script import PythonScript
from dmhr.runner import patches

patches.memory_mb = lambda: 1000

@atexit.register
def report():
    for method in (PythonScript.execute_script, JobScheduler._schedule_reevalutation):
        print("defined in", method.__module__)

main()
"""


def test_the_real_workflow_applies_every_patch(tmp_path):
    options = ["--snakefile", ROOT / "Snakefile", "--cores", "1", "--dry-run"]
    command = [sys.executable, "-c", REPORT_PATCHES, *options]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.count("defined in dmhr.runner.patches") == 2
    assert max(map(int, re.findall(r"mem_mb=(\d+)", done.stdout))) == 900
    jobs = re.findall(r"(?m)^rule (\w+):\n +(?:input: (.*))?", done.stdout)
    assert len(jobs) > 20
    unstamped = {rule for rule, inputs in jobs if not inputs.endswith(".stamp")}
    assert unstamped == {"all", "train_udpipe"}  # whose folder in the cache is named by its recipe


def test_contributing_names_every_file_that_imports_snakemake():
    guide = (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8")
    package = ROOT / "src/dmhr"
    for file in package.rglob("*.py"):
        if re.search(r"(?m)^ *(from|import) snakemake", file.read_text(encoding="utf-8")):
            assert f"`{file.relative_to(package)}`" in guide
