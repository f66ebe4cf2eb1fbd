"""Where Snakemake's own behaviour is wrong for this workflow."""

import subprocess
import time
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from dmhr.core.machine import memory_mb
from dmhr.runner.workers import run_script

_MEMORY_SHARE = 0.9
# A script with any of these runs elsewhere, or is watched by Snakemake.
_SPECIAL = ("conda_env", "container_img", "env_modules", "shadow_dir", "bench_record")


def limit_memory(workflow: Any) -> None:
    """Snakemake counts only cores unless told otherwise, so sixteen large jobs would start."""
    # A cluster, which always has a number of nodes, keeps its own account.
    if workflow.nodes is None and "mem_mb" not in workflow.global_resources:
        workflow.register_resource("mem_mb", int(_MEMORY_SHARE * memory_mb()))


def fork_scripts(workflow: Any, except_rules: Collection[str]) -> None:
    """Snakemake starts a new Python for every job. It goes on doing so wherever this cannot."""
    with suppress(ImportError, AttributeError):
        from snakemake.script import PythonScript

        original = PythonScript.execute_script

        def execute(script: Any, *arguments: Any, **options: Any) -> None:
            try:
                special = any(getattr(script, name) for name in _SPECIAL)
                if special or script.rulename in except_rules or any(options.values()):
                    raise ValueError
                (file,) = arguments
                code = run_script(file, script.threads, script.resources.get("tmpdir"))
            except (AttributeError, ValueError, OSError, EOFError):
                return original(script, *arguments, **options)
            if code:
                raise subprocess.CalledProcessError(code, file)

        if workflow.is_main_process:  # on a cluster's node there is only one job
            PythonScript.execute_script = execute  # type: ignore[method-assign,assignment]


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
