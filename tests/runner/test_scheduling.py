import pytest
from snakemake.scheduling.job_scheduler import JobScheduler
from workflows import snakemake

from dmhr.core.machine import memory_mb
from dmhr.runner.patches import keep_one_timer

pytestmark = pytest.mark.slow

SNAKEFILE = """
import threading

from dmhr.runner.patches import keep_one_timer, limit_memory

keep_one_timer()
limit_memory(workflow)

onsuccess:
    print("timers:", sum(isinstance(t, threading.Timer) for t in threading.enumerate()))

rule all:
    input: [f"{n}.done" for n in range(12)]

rule one:
    output: touch("{n}.done")

rule large:
    output: "{n}.large"
    resources: mem_mb=10**9
    shell: "mkdir running; sleep 0.3; rmdir running; echo {resources.mem_mb} > {output}"
"""


def test_finished_jobs_leave_no_timers_and_a_rate_limit_still_ends(tmp_path):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    output = snakemake(tmp_path, "--max-jobs-per-timespan", "5/1s")
    assert len(list(tmp_path.glob("*.done"))) == 12
    assert int(output.split("timers: ")[1].split()[0]) <= 2  # one may be just ending


@pytest.mark.parametrize("limit", [None, "mem_mb=3000", "mem=3GB"])
def test_jobs_share_the_machines_memory_unless_the_user_sets_a_limit(tmp_path, limit):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    snakemake(tmp_path, "1.large", "2.large", *(["--resources", limit] if limit else []))
    granted = int((tmp_path / "2.large").read_text())
    assert granted == pytest.approx(3000 if limit else 0.9 * memory_mb(), abs=2)


def test_a_cluster_job_is_not_limited_by_the_submitting_machine(tmp_path):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    assert "mem_mb=1000000000" in snakemake(tmp_path, "1.large", "--jobs", "9", "--dry-run")


def test_the_timer_patch_leaves_a_changed_snakemake_alone(monkeypatch):
    monkeypatch.delattr(JobScheduler, "_schedule_reevalutation")
    keep_one_timer()
    assert not hasattr(JobScheduler, "_schedule_reevalutation")
    changed = lambda self, delay, why: (delay, why)  # noqa: E731
    monkeypatch.setattr(JobScheduler, "_schedule_reevalutation", changed, raising=False)
    keep_one_timer()
    assert JobScheduler._schedule_reevalutation(None, 1, "new") == (1, "new")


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
