"""What Snakemake tells `dmhr run`: a logger plugin that sends its events down a pipe."""

import json
import logging
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import IO, Literal

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

# The environment variable that holds the pipe's file descriptor.
PIPE_VARIABLE = "DMHR_EVENT_PIPE"


@dataclass(frozen=True)
class RunEvent:
    kind: Literal["planned", "up to date", "started", "finished", "failed", "warning"]
    job: int = -1
    rule: str = ""
    logs: list[str] = field(default_factory=list)
    jobs_by_rule: dict[str, int] = field(default_factory=dict)
    text: str = ""


def read_events(pipe: IO[str]) -> Iterator[RunEvent]:
    for line in pipe:
        if line.endswith("\n"):  # a killed run may end in the middle of a line
            yield RunEvent(**json.loads(line))


class LogHandler(LogHandlerBase):
    """It writes to neither the terminal nor a file, so Snakemake's own output goes on as well."""

    writes_to_stream = False
    writes_to_file = False
    has_filter = True
    has_formatter = True
    needs_rulegraph = False

    def __post_init__(self) -> None:
        self._descriptor = int(os.environ[PIPE_VARIABLE])
        os.set_inheritable(self._descriptor, False)

    def emit(self, record: logging.LogRecord) -> None:
        # A dry run announces jobs that never start.
        if self.common_settings.dryrun:
            return
        if event := _event_of(record):
            with open(self._descriptor, "w", encoding="utf-8", closefd=False) as pipe:
                pipe.write(json.dumps(asdict(event)) + "\n")


def _event_of(record: logging.LogRecord) -> RunEvent | None:
    from snakemake.common import NOTHING_TO_BE_DONE_MSG

    fields = vars(record)
    match fields.get("event"):
        case LogEvent.RUN_INFO if "stats" in fields:
            counts = {rule: count for rule, count in fields["stats"].items() if rule != "total"}
            return RunEvent("planned", jobs_by_rule=counts)
        case LogEvent.JOB_INFO:
            return RunEvent("started", fields["jobid"], fields["rule_name"])
        case LogEvent.JOB_FINISHED:
            return RunEvent("finished", fields["job_id"])
        case LogEvent.JOB_ERROR:
            return RunEvent("failed", fields["jobid"], fields["rule_name"], list(fields["log"]))
    if record.getMessage() == NOTHING_TO_BE_DONE_MSG:
        return RunEvent("up to date")
    if fields.get("from_dmhr"):
        return RunEvent("warning", text=record.getMessage())
    return None
