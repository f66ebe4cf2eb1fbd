import io
import re

import pytest
from conftest import ROOT
from rich.console import Console

from dmhr.cli.progress.display import Display
from dmhr.cli.progress.stages import STAGES, Tally


def test_the_stages_name_only_rules_that_exist():
    text = "".join(file.read_text() for file in ROOT.glob("workflow/rules/*.smk"))
    rules = set(re.findall(r"(?m)^(?:use rule \w+ as|rule) (\w+)", text))
    assert {rule for own in STAGES.values() for rule in own} <= rules


def test_the_time_left_goes_by_each_rules_share():
    tally = Tally()
    tally.planned.update(annotate=4, lemmas=1)
    assert tally.seconds_left(5) is None
    tally.finished.update(annotate=2)
    assert tally.seconds_left(60) == pytest.approx(60 * (50 + 25) / 50)


def test_a_job_that_was_killed_is_said_to_have_no_message(tmp_path):
    display = Display(Console(file=io.StringIO()))
    (tmp_path / "a.log").write_text("10:00:00 tensor: Sorting: 5 links, 1 a second\n")
    display.read("Error in rule tensor:")
    display.read(f"    log: {tmp_path}/a.log (check log file(s) for error details)")
    (message,) = display.messages()
    assert message.startswith("Error in tensor: it ended without a message")
