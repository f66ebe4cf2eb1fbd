"""Two corrections to Snakemake, which has no switch for either."""

from threading import Timer
from typing import Any

import snakemake.jobs
from snakemake.scheduling.job_scheduler import JobScheduler


def correct_snakemake() -> None:
    # It reruns a job whose script is newer than its output, even if it was only touched. The
    # hash in each rule's `code` decides instead.
    snakemake.jobs.get_script_mtime = lambda path: 0
    JobScheduler._schedule_reevalutation = _wake_once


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
