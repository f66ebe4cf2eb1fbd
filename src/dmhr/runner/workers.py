"""Run each job's script in a fork of one process that has already imported the libraries.

Importing them takes longer than most jobs of a small corpus do.
"""

import atexit
import multiprocessing
import multiprocessing.connection
import multiprocessing.forkserver
import os
import runpy
import sys
import threading
from contextlib import suppress

# Starting a process collects the exit codes of all others, which only one thread may do.
_ONE_AT_A_TIME = threading.Lock()
# glibc gives freed arrays back at once, and getting the pages again takes a sixth of a job's time.
_MEMORY_KEPT = {"MALLOC_MMAP_THRESHOLD_": 32 * 2**20, "MALLOC_TRIM_THRESHOLD_": 128 * 2**20}


def can_fork() -> bool:
    """The system's libraries on macOS, which a download uses to find proxies, may crash in one."""
    return sys.platform != "darwin"


def start_server() -> None:
    """Unless it runs already. It imports the libraries while the caller goes on."""
    preloaded = ["dmhr.runner.preload"]
    if sys.modules["__main__"].__spec__ is None:
        # Each fork runs the `snakemake` command's own file again, so it must find that imported.
        preloaded.append("snakemake.cli")
    for name, size in _MEMORY_KEPT.items():
        os.environ.setdefault(name, str(size))
    multiprocessing.forkserver.set_forkserver_preload(preloaded)
    multiprocessing.forkserver.ensure_running()


def run_script(script: str, threads: int, temporary_folder: str | None) -> int:
    """Return its exit code, which is negative for a signal."""
    start_server()
    context = multiprocessing.get_context("forkserver")
    variables = {"OMP_NUM_THREADS": str(max(threads, 1))}  # a download asks for none
    if temporary_folder:
        variables["TMPDIR"] = temporary_folder
    process = context.Process(target=_work, args=(script, variables))
    with _ONE_AT_A_TIME:
        process.start()
    multiprocessing.connection.wait([process.sentinel])
    with _ONE_AT_A_TIME:
        process.join()
    return process.exitcode or 0


@atexit.register
def _wait_for_server() -> None:
    """`time` and batch systems count the jobs' CPU time only if the run waits for their parent."""
    with suppress(AttributeError):
        if not multiprocessing.active_children():
            multiprocessing.forkserver._forkserver._stop()  # type: ignore[attr-defined]


def _work(script: str, variables: dict[str, str]) -> None:
    from dmhr.runner import job  # not at the top, so that the server can be started at once

    os.environ.update(variables)
    try:
        runpy.run_path(script, run_name="__main__")
    except (Exception, KeyboardInterrupt) as error:
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(1)
    finally:
        job.finish()
