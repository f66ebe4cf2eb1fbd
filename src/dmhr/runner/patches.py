"""Where Snakemake's own behaviour is wrong for this workflow."""

import os
import time
from contextlib import suppress
from typing import Any

_MEMORY_SHARE = 0.9


def limit_memory(workflow: Any) -> None:
    """Snakemake counts only cores unless told otherwise, so sixteen large jobs would start."""
    # A cluster, which always has a number of nodes, keeps its own account.
    if workflow.nodes is None and "mem_mb" not in workflow.global_resources:
        megabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**20
        workflow.register_resource("mem_mb", int(_MEMORY_SHARE * megabytes))


def keep_one_timer() -> None:
    """Snakemake starts a timer on every pass, and hundreds of them keep a core busy.

    This only drops repeated calls, and does nothing to a Snakemake that lacks the method.
    """
    with suppress(ImportError, AttributeError):
        from snakemake.scheduling.job_scheduler import JobScheduler

        original = JobScheduler._schedule_reevalutation

        def once(scheduler: Any, *arguments: Any, **options: Any) -> Any:
            if len(arguments) == 1 and isinstance(arguments[0], int | float):
                if time.monotonic() < vars(scheduler).get("dmhr_wakes_at", 0):
                    return None
                vars(scheduler)["dmhr_wakes_at"] = time.monotonic() + arguments[0]
            return original(scheduler, *arguments, **options)

        JobScheduler._schedule_reevalutation = once
