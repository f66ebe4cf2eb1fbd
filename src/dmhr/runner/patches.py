"""Where Snakemake's own behaviour is wrong for this workflow.

Forking and the single timer only save time. On a Snakemake whose internals have changed, they
warn and stand aside, and tests/runner/test_patches.py fails.
"""

import subprocess
import time
from collections.abc import Callable, Collection
from functools import cache
from threading import Thread
from typing import Any

from snakemake.logging import logger

from dmhr.core.machine import memory_mb
from dmhr.runner.workers import can_fork, run_script

_MEMORY_SHARE = 0.9
_SNAKEMAKES_MB = 600
# A script with any of these runs elsewhere, or is watched by Snakemake.
_NOT_FORKED_WITH = ("conda_env", "container_img", "env_modules", "shadow_dir", "bench_record")


def limit_memory(workflow: Any) -> None:
    """Snakemake counts only cores unless told otherwise, so sixteen large jobs would start."""
    # A cluster, which always has a number of nodes, keeps its own account.
    if workflow.nodes is None and "mem_mb" not in workflow.global_resources:
        workflow.register_resource("mem_mb", int(_MEMORY_SHARE * memory_mb()))


def add_memory_for_snakemake(workflow: Any) -> None:
    """On a cluster, a job's limit also covers the two Snakemakes that run its script.

    Call this after the last rule.
    """
    if workflow.nodes is None or not workflow.is_main_process:
        return
    for rule in workflow.rules:
        if "mem_mb" in rule.resources:
            rule.resources["mem_mb"] = _with_snakemake(rule.resources["mem_mb"])


def _with_snakemake(declared: Any) -> Callable[..., Any]:
    def megabytes(wildcards: Any, **job: Any) -> Any:
        needed = declared.evaluate(wildcards, **job).value
        # Snakemake's default follows the size of the inputs, and is unknown until they exist.
        return needed + _SNAKEMAKES_MB if isinstance(needed, int) else needed

    return megabytes


def fork_scripts(workflow: Any, except_rules: Collection[str]) -> None:
    """Snakemake starts a new Python for every job, which then imports all its libraries."""
    if not can_fork():
        return
    try:
        if not workflow.is_main_process:  # on a cluster's node there is only one job
            return
        from snakemake.script import PythonScript

        execute_afresh = PythonScript.execute_script
    except (ImportError, AttributeError) as error:
        _warn_not_applied("fork jobs", str(error))
        return

    def execute(script: Any, *arguments: Any, **options: Any) -> None:
        try:
            is_special = any(getattr(script, name) for name in _NOT_FORKED_WITH)
            if not (is_special or script.rulename in except_rules or any(options.values())):
                (file,) = arguments
                return _execute_forked(script, file)
        except (AttributeError, ValueError, OSError, EOFError) as error:
            _warn_not_applied("fork jobs", str(error))
        return execute_afresh(script, *arguments, **options)

    PythonScript.execute_script = execute  # type: ignore[method-assign,assignment]


def _execute_forked(script: Any, file: str) -> None:
    exit_code = run_script(file, script.threads, script.resources.get("tmpdir"))
    if exit_code:
        raise subprocess.CalledProcessError(exit_code, file)


def keep_one_timer() -> None:
    """Snakemake starts a timer on every pass, and hundreds of them keep a core busy."""
    try:
        from snakemake.scheduling.job_scheduler import JobScheduler

        start_timer = JobScheduler._schedule_reevalutation
    except (ImportError, AttributeError) as error:
        _warn_not_applied("limit the scheduler's timers", str(error))
        return

    def start_unless_waiting(scheduler: Any, *arguments: Any, **options: Any) -> Any:
        match arguments:
            case [int(delay) | float(delay)]:
                if time.monotonic() >= getattr(scheduler, "dmhr_wakes_at", 0):
                    scheduler.dmhr_wakes_at = time.monotonic() + delay
                    # A timer that a daemon starts is one too, so the run's end does not await it.
                    Thread(target=start_timer, args=(scheduler, delay), daemon=True).start()
                return None
            case _:
                _warn_not_applied("limit the scheduler's timers", "they take other arguments")
                return start_timer(scheduler, *arguments, **options)

    JobScheduler._schedule_reevalutation = start_unless_waiting


@cache
def _warn_not_applied(purpose: str, cause: str) -> None:
    warn(f"dmhr cannot {purpose} here ({cause}). The run is slower, but right.")


def warn(message: str) -> None:
    """A note from outside any job, which `dmhr run` shows too."""
    logger.warning(message, extra={"from_dmhr": True})
