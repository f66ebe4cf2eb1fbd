"""Where Snakemake's own behaviour is wrong for this workflow."""

import os
from threading import Timer
from typing import Any

import snakemake.jobs
from snakemake.scheduling.job_scheduler import JobScheduler

_MEMORY_SHARE = 0.9


def correct_snakemake(workflow: Any) -> None:
    # It reruns a job whose script is newer than its output, even if it was only touched. The
    # hash in each rule's `code` decides instead.
    snakemake.jobs.get_script_mtime = lambda path: 0
    JobScheduler._schedule_reevalutation = _wake_once
    # It counts only cores unless told otherwise, so sixteen large jobs would start at once.
    # A cluster, which always has a number of nodes, keeps its own account.
    if workflow.nodes is None and "mem_mb" not in workflow.global_resources:
        megabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**20
        workflow.register_resource("mem_mb", int(_MEMORY_SHARE * megabytes))


def _wake_once(scheduler: Any, delay: float) -> None:
    """Keep one timer at most.

    Snakemake starts one on every pass, so each finished job would add a pass a second for good,
    and a few hundred jobs would keep a core busy with scheduling.
    """

    def wake() -> None:
        scheduler.has_timer = False
        scheduler._open_jobs.release()

    if not getattr(scheduler, "has_timer", False):
        scheduler.has_timer = True
        Timer(delay, wake).start()
