"""What `dmhr run` shows, with Snakemake running a small workflow in place of the real one."""

import io
import os
import re
import signal
import subprocess
from types import SimpleNamespace

import pytest
from conftest import ROOT
from rich.console import Console
from workflows import dmhr, dmhr_command

from dmhr.cli.progress import stages
from dmhr.cli.progress.display import Display
from dmhr.cli.progress.events import RunEvent
from dmhr.core.progress import Progress, log
from dmhr.runner.logs import start_log

# Snakemake prints a rule's message in place of the lines that name the rule.
SNAKEFILE = """
rule all:
    input: "1.counted", "2.counted"

rule download:
    output: touch("text")
    message: "Fetching it"

rule tensor:
    input: "text"
    output: "{name}.counted"
    log: "{name}.log"
    message: "Counting it"
    script: "job.py"
"""
JOB = """
import os, time
from pathlib import Path
from dmhr.core.progress import log
from dmhr.errors import InputError
from dmhr.runner.job import start

start(snakemake)
log.warning("a word is odd")
match snakemake.wildcards.name:
    case "bad":
        raise InputError("text has no words")
    case "killed":
        os.kill(os.getpid(), 9)
    case "endless":
        time.sleep(60)
Path(snakemake.output[0]).touch()
"""
RUN = ("run", "toy.yaml", "--snakefile", "Snakefile")
LOGGER = """
from snakemake_interface_logger_plugins.base import LogHandlerBase

class LogHandler(LogHandlerBase):
    writes_to_stream = writes_to_file = has_filter = has_formatter = needs_rulegraph = False

    def emit(self, record):
        with open("heard.txt", "a") as file:
            print(record.getMessage(), file=file)
"""


@pytest.fixture
def toy(tmp_path):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    (tmp_path / "job.py").write_text(JOB)
    return tmp_path


@pytest.fixture
def shown():
    return io.StringIO()


@pytest.fixture
def display(shown):
    return Display(Console(file=shown), "mine")


def test_the_stages_name_only_rules_that_exist():
    text = "".join(file.read_text() for file in ROOT.glob("workflow/rules/*.smk"))
    declared = set(re.findall(r"(?m)^(?:use rule \w+ as|rule) (\w+)", text))
    assert {rule for rules in stages.STAGES.values() for rule in rules} <= declared


def test_a_stage_is_timed_only_while_its_jobs_run(display, shown, monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(stages, "time", clock)
    display.take_event(RunEvent("planned", jobs_by_rule={"download": 3, "annotate": 1}))
    for clock.now, event in [
        (0, RunEvent("started", 1, "download")),
        (2, RunEvent("started", 2, "download")),
        (5, RunEvent("finished", 1)),
        (10, RunEvent("finished", 2)),
        (10, RunEvent("started", 4, "annotate")),
        (1700, RunEvent("started", 3, "download")),
        (1704, RunEvent("finished", 3)),
    ]:
        display.take_event(event)
    assert shown.getvalue() == "Fetching: done in 14 s\n"
    assert display.state() == "Annotating 0/1"


def test_a_job_that_is_tried_again_is_counted_once_and_not_blamed(display):
    display.take_event(RunEvent("planned", jobs_by_rule={"tensor": 2}))
    display.take_event(RunEvent("started", 1, "tensor"))
    display.take_event(RunEvent("failed", 1, "tensor", ["absent.log"]))
    assert display.state() == "Waiting" and len(display.failure_messages()) == 1
    display.take_event(RunEvent("started", 1, "tensor"))
    assert display.state() == "Counting 0/2" and not display.failure_messages()


def test_a_cluster_job_that_left_no_message_points_to_the_clusters_log(display):
    display.take_event(RunEvent("failed", 1, "tensor", ["absent.log", "slurm/7.log"]))
    assert display.failure_messages()[0].endswith("Its log is slurm/7.log")


def test_a_long_job_shows_its_share_done_and_no_time_left(display, tmp_path, monkeypatch):
    monkeypatch.setattr(log, "handlers", [])
    monkeypatch.setattr(log, "level", log.level)
    start_log("model", tmp_path / "DM.log")
    Progress("Sorting", "links", total=5, every=0).advance(2)
    display.take_event(RunEvent("planned", jobs_by_rule={"model": 1}))
    display.take_event(RunEvent("started", 1, "model"))
    display.take_line((tmp_path / "DM.log").read_text().rstrip())
    assert display.state() == "Building models 0/1 (model DM: Sorting, 40%)"


@pytest.mark.slow
def test_a_dry_run_a_run_and_a_run_with_nothing_to_do(toy):
    dry = dmhr(toy, *RUN, "-n")
    assert "Job stats" in dry.stdout and not re.search("done in|Finished", dry.stderr)
    said = re.sub(r"\d+ s", "N s", dmhr(toy, *RUN).stderr).splitlines()
    assert sorted(said[:3]) == [
        "Counting: done in N s",
        "Fetching: done in N s",
        "Note: a word is odd",
    ]
    assert said[3] == "Finished in N s."
    assert dmhr(toy, *RUN).stderr.startswith("Nothing to be done: all is up to date.")


@pytest.mark.slow
def test_failures_are_told_by_their_cause(toy):
    done = dmhr(toy, *RUN, "bad.counted", "killed.counted", "--keep-going", check=False)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "Error in tensor: text has no words\nIts log is bad.log" in done.stderr
    assert "Error in tensor: it ended without a message" in done.stderr
    unplanned = dmhr(toy, *RUN, "nothing", check=False)
    assert unplanned.returncode == 1 and "No rule to produce nothing" in unplanned.stderr


@pytest.mark.slow
def test_a_logger_of_the_user_is_kept_and_quiet_is_quiet(toy):
    plugin = toy / "snakemake_logger_plugin_mine"
    plugin.mkdir()
    (plugin / "__init__.py").write_text(LOGGER)
    (toy / "profile").mkdir()
    (toy / "profile/config.yaml").write_text("logger: [mine]\ncores: 1")
    assert "Counting: done" in dmhr(toy, *RUN, "1.counted", "--profile", "profile").stderr
    assert "Rule: tensor" in (toy / "heard.txt").read_text()
    (toy / "heard.txt").unlink()
    assert "Counting it" in dmhr(toy, *RUN, "2.counted", "--logger=mine").stderr
    assert "Rule: tensor" in (toy / "heard.txt").read_text()
    assert not dmhr(toy, *RUN, "--quiet", "all").stderr


@pytest.mark.slow
def test_ctrl_c_stops_the_run_and_says_so(toy):
    command = dmhr_command(*RUN, "endless.counted")
    with subprocess.Popen(
        command, cwd=toy, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        assert any(line.startswith("Note") for line in process.stderr)
        os.killpg(process.pid, signal.SIGINT)
        rest = process.stderr.read()
    assert process.returncode == 130 and "Stopped. Finished jobs are kept" in rest
    assert "Traceback" not in rest and not list(toy.glob(".snakemake/locks/*"))
