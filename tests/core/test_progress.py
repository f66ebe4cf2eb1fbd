import logging
from types import SimpleNamespace

import pytest

from dmhr.annotate.udpipe.training_log import log_training
from dmhr.config.annotators import UdpipeSettings
from dmhr.core import progress
from dmhr.core.progress import Progress, tracked, tracked_files


@pytest.fixture
def clock(monkeypatch, caplog):
    caplog.set_level(logging.INFO, "dmhr")
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(progress, "time", clock)
    return clock


def test_a_line_has_the_amount_the_rate_and_the_time_left(clock, caplog):
    reading = Progress("Reading", "tokens", 10_000)
    for _ in range(5):
        clock.now += 10
        reading.advance(500)
    assert caplog.messages == ["Reading: 1,500 tokens, 50 a second, 15% done, 0:02:50 left"]


def test_a_slow_rate_is_not_rounded_to_nothing(clock, caplog):
    for _ in tracked("ab", "Testing", "models"):
        clock.now += 400
    assert caplog.messages[0] == "Testing: 1 models, 0.0025 a second, 50% done, 0:06:40 left"


def test_files_are_measured_from_where_reading_starts(clock, caplog, tmp_path):
    (tmp_path / "file").write_bytes(bytes(4 << 20))

    def read(number, tell):
        with (tmp_path / "file").open("rb") as file:
            file.seek(number << 21)
            tell(file)
            yield from (len(file.read(1 << 20)) for _ in range(2))

    for _ in tracked_files("Reading", [2 << 20] * 2, read):
        clock.now += 30
    assert [line.split(", ")[2] for line in caplog.messages] == [
        f"{percent}% done" for percent in (25, 50, 75, 100)
    ]


def test_udpipes_iterations_become_progress(clock, caplog):
    def lines():
        for line in ("Training tagger", "Iteration 1", "Parser network options", "Iteration 1"):
            clock.now += 10
            yield line

    settings = UdpipeSettings(tagger_iterations=2, parser_iterations=10, parser_hidden=20)
    log_training(lines(), settings, 1000)
    assert [line for line in caplog.messages if "left" in line] == [
        "Training the tagger: 1,000 tokens, 100 a second, 50% done, 0:00:10 left",
        "Training the parser: 1,000 tokens, 100 a second, 10% done, 0:01:30 left",
    ]
