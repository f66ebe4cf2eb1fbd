"""The lines that a job logs: how they are written, and how `dmhr run` reads them back."""

import logging
import re
from pathlib import Path
from types import TracebackType

from dmhr.core.progress import log
from dmhr.errors import InputError

_LINE_START = r"\d\d:\d\d:\d\d (?P<job>[^:\n]+): "
_NOTE = re.compile(_LINE_START + "Note: (?P<text>.*)")
_FAILURE = re.compile(f"^{_LINE_START}(?:Error: |Failed\n)(?P<text>.*)", re.MULTILINE | re.DOTALL)
# As `dmhr.core.progress.Progress` words it.
_PROGRESS = re.compile(_LINE_START + r"(?P<task>[^:]+): .*, (?P<percent>\d+%) done, .*")


class _JobFormatter(logging.Formatter):
    def __init__(self, job_name: str) -> None:
        super().__init__()
        self._job_name = job_name

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        if record.levelno == logging.WARNING:
            text = f"Note: {text}"
        return f"{self.formatTime(record, '%H:%M:%S')} {self._job_name}: {text}"


def start_log(rule: str, file: Path) -> None:
    """Log to the file and to the terminal."""
    # Jobs of one rule share the terminal, so each line names its model or shard too.
    job_name = rule if file.stem == rule else f"{rule} {file.stem}"
    log.setLevel(logging.INFO)
    for handler in (logging.FileHandler(file, "w", "utf-8"), logging.StreamHandler()):
        handler.setFormatter(_JobFormatter(job_name))
        log.addHandler(handler)


def log_failure(kind: type, error: BaseException, trace: TracebackType | None) -> None:
    """A fault in the input needs only its message, and a bug needs its traceback."""
    if isinstance(error, InputError | OSError):
        log.error("Error: %s", error)
    else:
        log.error("Failed", exc_info=(kind, error, trace))


def note_in(line: str) -> str | None:
    note = _NOTE.fullmatch(line)
    return note["text"] if note else None


def progress_in(line: str) -> str | None:
    """The job, its present task and the share of that task that is done."""
    progress = _PROGRESS.fullmatch(line)
    return f"{progress['job']}: {progress['task']}, {progress['percent']}" if progress else None


def failure_in(file: Path) -> str | None:
    if not file.is_file():
        return None
    failure = _FAILURE.search(file.read_text("utf-8", "replace"))
    return failure["text"].strip() if failure else None
