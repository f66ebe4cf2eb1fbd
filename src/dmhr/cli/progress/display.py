"""Snakemake's output, read line by line and shown as a line for each stage."""

import re
import time
from collections import Counter
from pathlib import Path

from rich.console import Console

from dmhr.cli.progress.stages import STAGES, Tally, duration, stage_of

_PLANNED = re.compile(r"(\w+) +(\d+)")
_STARTED = re.compile(r"(?:local)?rule (\w+):")
_FINISHED = re.compile(r"Finished jobid: \d+ \(Rule: (\w+)\)")
_FAILED = re.compile(r"Error in rule (\w+):")
_LOG = re.compile(r" +log: (.+\.log)\b.*")
_NOTE = re.compile(r"[\d:]{8} [^:]+: Note: (.*)")
_OWN_PROGRESS = re.compile(r"[\d:]{8} ([^:]+): .*, (\d\d?% done, .* left)")
_MESSAGE = re.compile(r"^[\d:]{8} [^:]+: (?:Error: |Failed\n)(.*)", re.MULTILINE | re.DOTALL)
_MOST_NOTES = 10
# Where a line cannot be rewritten, as in a file, the state is given this often.
_QUIET_SECONDS = 120


class Display:
    def __init__(self, console: Console) -> None:
        self._console, self.tally, self._running = console, Tally(), Counter[str]()
        self._started = self._said = time.monotonic()
        self._in_plan, self._failing, self._detail = False, "", ""
        self.has_begun = False
        self.failures: dict[str, str] = {}  # the rule of each failed job's log
        self.notes: dict[str, None] = {}

    def read(self, line: str) -> None:
        if line.startswith(("Job stats:", "total ")):
            self._in_plan = line.startswith("Job")
        elif self._in_plan and (found := _PLANNED.fullmatch(line)):
            if found[1] != "all":
                self.tally.planned[found[1]] = int(found[2])
        elif found := _STARTED.fullmatch(line):
            self.has_begun = True
            self._running[stage_of(found[1])] += 1
        elif found := _FINISHED.match(line):
            self._finish(found[1])
        elif found := _FAILED.fullmatch(line):
            self._failing = found[1]
        elif self._failing and (found := _LOG.fullmatch(line)):
            self.failures[found[1]], self._failing = self._failing, ""
        elif (found := _NOTE.fullmatch(line)) and found[1] not in self.notes:
            self.notes[found[1]] = None
            if len(self.notes) <= _MOST_NOTES:
                self._say(f"Note: {found[1]}")
        elif found := _OWN_PROGRESS.fullmatch(line):
            self._detail = f" ({found[1]}: {found[2]})"
        if not self._console.is_terminal and time.monotonic() - self._said > _QUIET_SECONDS:
            self._say(self.state())

    def _finish(self, rule: str) -> None:
        stage, self._detail = stage_of(rule), ""
        self._running[stage] -= 1
        self.tally.finished[rule] += 1
        done, planned = self.tally.of_stage(stage)
        if done == planned and rule in self.tally.planned:
            self._say(f"{stage}: done after {self.elapsed()}{self._left()}")

    def _say(self, text: str) -> None:
        self._said = time.monotonic()
        self._console.print(text)

    def elapsed(self) -> str:
        return duration(time.monotonic() - self._started)

    def _left(self) -> str:
        left = self.tally.seconds_left(time.monotonic() - self._started)
        return f", about {duration(left)} left" if left else ""

    def state(self) -> str:
        if not self.has_begun:  # and another thread may be reading the plan
            return "Planning"
        busy = (stage for stage in STAGES if self._running[stage] > 0)
        parts = ["{} {}/{}".format(stage, *self.tally.of_stage(stage)) for stage in busy]
        return f"{', '.join(parts) or 'Waiting'}{self._left()}{self._detail}"

    def messages(self) -> list[str]:
        """What each failed job said, once for jobs that said the same."""
        said: dict[str, str] = {}
        for log, rule in self.failures.items():
            text = Path(log).read_text("utf-8", "replace") if Path(log).exists() else ""
            silent = "it ended without a message, as when it is stopped or memory runs out"
            message = found[1].strip() if (found := _MESSAGE.search(text)) else silent
            said.setdefault(message, f"Error in {rule}: {message}\nIts log is {log}")
        return list(said.values())

    def unshown_notes(self) -> int:
        return max(len(self.notes) - _MOST_NOTES, 0)
