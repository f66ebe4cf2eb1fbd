"""Running Snakemake behind a short display, and saying how it ended."""

import os
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, NamedTuple

from rich.console import Console
from rich.live import Live
from rich.text import Text

from dmhr.cli.progress.display import Display
from dmhr.cli.progress.events import PIPE_VARIABLE, read_events

_LOGS = Path(".snakemake/log")
_LAST_LINES = 15  # of the output, shown when a run fails and no job is to blame
_KILLED_BY = 128  # plus the signal's number, is the exit code of a stopped command
_PAGES = {  # by rule
    "report_page": ("report", "report.html"),
    "explorer": ("offline explorer", "explorer.html"),
}


class _Ending(NamedTuple):
    exit_code: int
    stopped_by: int | None  # the user's signal


def run_watched(arguments: list[str], results: Path) -> int:
    """Return the exit code. Output that is not about jobs, such as a dry run's, is passed on."""
    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    display = Display(console, results.name)

    def status_line() -> Text:
        return Text(display.state(), overflow="ellipsis", no_wrap=True)

    _LOGS.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(prefix="dmhr-", suffix=".txt", dir=_LOGS)
    log = _LOGS / Path(name).name
    with (
        open(descriptor, "w", buffering=1, encoding="utf-8") as output,
        Live(console=console, get_renderable=status_line, transient=True, refresh_per_second=1),
    ):
        ending = _run_snakemake(arguments, display, output)

    how_to_go_on = f"Finished jobs are kept: run the same command to go on. All output is in {log}"
    if ending.stopped_by and not display.tally.finished_rules["all"]:
        console.print(f"Stopped. {how_to_go_on}")
        return _KILLED_BY + ending.stopped_by
    if not ending.exit_code and (display.tally.has_begun or display.is_up_to_date):
        console.print(_closing_words(display, results, log))
    elif ending.exit_code and (messages := display.failure_messages()):
        console.print(*messages, how_to_go_on, sep="\n")
    else:
        lines = log.read_text("utf-8").splitlines(keepends=True)
        sys.stderr.writelines(lines[-_LAST_LINES:] if display.tally.has_begun else lines)
    return ending.exit_code


def _run_snakemake(arguments: list[str], display: Display, output: IO[str]) -> _Ending:
    read_end, write_end = os.pipe()
    process = subprocess.Popen(
        [sys.executable, "-m", "dmhr.cli.progress", *arguments],
        env=os.environ | {PIPE_VARIABLE: str(write_end)},
        pass_fds=[write_end],
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
    )
    os.close(write_end)
    stopped_by = None

    def stop(number: int, frame: object) -> None:
        nonlocal stopped_by
        stopped_by = number
        # Ctrl+C reaches Snakemake by itself. Either way, we wait while it tidies up.
        if number == signal.SIGTERM:
            process.terminate()

    def follow_events() -> None:
        with open(read_end, encoding="utf-8") as pipe:
            for event in read_events(pipe):
                display.take_event(event)

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    with ThreadPoolExecutor(1) as thread, process:
        following = thread.submit(follow_events)
        for line in process.stderr or ():
            output.write(line)
            display.take_line(line.rstrip())
    following.result()
    return _Ending(process.returncode, stopped_by)


def _closing_words(display: Display, results: Path, log: Path) -> str:
    made = display.tally.finished_rules
    lines = []
    if more := display.unshown_notes():
        lines.append(f"{more} more notes are in {log}")
    if display.is_up_to_date:
        lines.append("Nothing to be done: all is up to date.")
    else:
        lines.append(f"Finished in {display.elapsed()}.")
    # After a run for other targets, what is there may be from an earlier one.
    pages = [
        f"The {name} is {results / file}"
        for rule, (name, file) in _PAGES.items()
        if (made["all"] or made[rule]) and (results / file).exists()
    ]
    lines += pages or [f"The results are in {results}"]
    if made["all"] or made["lookups"] or made["describe_run"]:
        option = f"-e {results.name}"
        lines.append(
            f"Try: dmhr serve {option}, dmhr neighbours WORD {option}, or dmhr candidates {option}"
        )
    elif made["concordances"]:
        lines.append(f"Try: dmhr serve -e {results.name}, or dmhr sketch WORD -e {results.name}")
    return "\n".join(lines)
