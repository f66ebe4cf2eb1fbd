"""A run's events and its jobs' notes, shown as a line for each stage."""

import time
from pathlib import Path

from rich.console import Console

from dmhr.cli.progress.events import RunEvent
from dmhr.cli.progress.stages import RunTally, duration
from dmhr.runner.logs import failure_in, note_in, progress_in

_MOST_NOTES = 10
# Where a line cannot be rewritten, as in a file, the state is given this often.
_QUIET_SECONDS = 120
_NO_MESSAGE = "it ended without a message, as when it is stopped or memory runs out"


class Display:
    def __init__(self, console: Console, experiment: str) -> None:
        self.tally = RunTally()
        self.is_up_to_date = False
        self._console = console
        self._experiment = experiment
        self._started_at = self._spoke_at = time.monotonic()
        self._failures: dict[int, RunEvent] = {}
        self._notes: set[str] = set()
        self._job_progress = ""

    def take_event(self, event: RunEvent) -> None:
        match event.kind:
            case "planned":
                self.tally.plan(event.jobs_by_rule)
            case "up to date":
                self.is_up_to_date = True
            case "started":
                self._failures.pop(event.job, None)  # it is being tried again
                self.tally.start(event.job, event.rule)
            case "finished":
                self._job_progress = ""
                if stage := self.tally.finish(event.job):
                    self._say(f"{stage.name}: done in {duration(stage.seconds)}")
                if self.tally.rule_of(event.job) == "concordances":
                    self._offer_concordances()
            case "failed":
                self._failures[event.job] = event
                self.tally.fail(event.job, event.rule)
            case "warning":
                self._note(event.text)

    def take_line(self, line: str) -> None:
        """Local jobs log to the terminal too. Only their lines are read, and not Snakemake's."""
        if note := note_in(line):
            self._note(note)
        elif progress := progress_in(line):
            self._job_progress = f" ({progress})"
        if not self._console.is_terminal and time.monotonic() - self._spoke_at > _QUIET_SECONDS:
            self._say(self.state())

    def state(self) -> str:
        if not self.tally.has_begun:
            return "Planning"
        busy = [stage for stage in self.tally.stages.values() if stage.running]
        counts = ", ".join(f"{stage.name} {stage.finished}/{stage.planned}" for stage in busy)
        return f"{counts or 'Waiting'}{self._job_progress}"

    def elapsed(self) -> str:
        return duration(time.monotonic() - self._started_at)

    def failure_messages(self) -> list[str]:
        """What each failed job said, once for jobs that said the same."""
        by_cause: dict[str, str] = {}
        for failure in self._failures.values():
            if failure.logs:
                cause = failure_in(Path(failure.logs[0]))
                # On a cluster, the last log is Slurm's, which tells why a job was stopped.
                cause, log = (cause, failure.logs[0]) if cause else (_NO_MESSAGE, failure.logs[-1])
                by_cause.setdefault(cause, f"Error in {failure.rule}: {cause}\nIts log is {log}")
        return list(by_cause.values())

    def unshown_notes(self) -> int:
        return max(len(self._notes) - _MOST_NOTES, 0)

    def _offer_concordances(self) -> None:
        if self.tally.has_models_to_build:
            self._say(
                "Concordances and sketches are ready. While the models are built, try in another "
                f"terminal: dmhr serve -e {self._experiment}"
            )

    def _note(self, text: str) -> None:
        if text not in self._notes:
            self._notes.add(text)
            if len(self._notes) <= _MOST_NOTES:
                self._say(f"Note: {text}")

    def _say(self, text: str) -> None:
        self._spoke_at = time.monotonic()
        self._console.print(text)
