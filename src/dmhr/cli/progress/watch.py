"""Running Snakemake behind a short display, and saying how it ended."""

import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.live import Live
from rich.text import Text

from dmhr.cli.progress.display import Display

_LOGS = Path(".snakemake/log")


def run_watched(command: list[str], results: Path) -> int:
    """Returns the exit code. Output that is not about jobs, such as a dry run's, is passed on."""
    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    display = Display(console)
    _LOGS.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.NamedTemporaryFile(
            "w", 1, "utf-8", dir=_LOGS, prefix="dmhr-", suffix=".txt", delete=False
        ) as log,
        subprocess.Popen(command, stderr=subprocess.PIPE, text=True, errors="replace") as process,
        Live(
            console=console,
            get_renderable=lambda: Text(display.state(), overflow="ellipsis", no_wrap=True),
            transient=True,
            refresh_per_second=1,
        ),
    ):
        # Ctrl+C reaches Snakemake by itself, and we wait while it tidies up.
        signal.signal(signal.SIGINT, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: process.terminate())
        for line in process.stderr or ():
            log.write(line)
            display.read(line.rstrip())
    whole, code = _LOGS / Path(log.name).name, process.returncode
    text = whole.read_text("utf-8")
    if not code and (display.has_begun or "Nothing to be done" in text):
        console.print(_closing(display, results, whole))
    elif code and display.messages():
        console.print(*display.messages(), sep="\n")
        console.print(
            f"Finished jobs are kept: run the same command to go on. All output is in {whole}"
        )
    else:
        sys.stderr.write("".join(text.splitlines(True)[-15:]) if display.has_begun else text)
    return code


def _closing(display: Display, results: Path, whole: Path) -> str:
    made = display.tally.finished
    lines = [f"{more} more notes are in {whole}"] if (more := display.unshown_notes()) else []
    lines.append(
        f"Finished in {display.elapsed()}." if made else "Nothing to be done: all is up to date."
    )
    # After a run for other targets, what is there may be from an earlier one.
    if made["all"] or made["report_page"]:
        pages = {"report": results / "report.html", "offline explorer": results / "explorer.html"}
        lines += [f"The {name} is {page}" for name, page in pages.items() if page.exists()]
    else:
        lines.append(f"The results are in {results}")
    if made["all"] or made["lookups"] or made["describe_run"]:
        own = f"-e {results.name}"
        lines.append(f"Try: dmhr serve {own}, dmhr neighbours WORD {own}, or dmhr candidates {own}")
    return "\n".join(lines)
