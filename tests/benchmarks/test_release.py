"""The comparison with a release, on a stand-in for its checkout."""

import sys

import pytest

from dmhr.benchmarks.release import RELEASE, open_preset, side_of
from dmhr.errors import InputError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it adopts orphaned processes")

# It leaves its work to a process that it does not wait for.
COMMAND = """
import os, pathlib, time

def main():
    if os.fork() == 0:
        while time.process_time() < 0.5:
            pass
        tables = pathlib.Path("results/open/tables")
        tables.mkdir(parents=True)
        (tables / "skipped.tsv").write_text("model\\treason\\n" + {skipped!r})
"""


def release_in(folder, skipped):
    (folder / "src/dmhr").mkdir(parents=True)
    (folder / "src/dmhr/__init__.py").touch()
    (folder / "src/dmhr/cli.py").write_text(COMMAND.format(skipped=skipped))
    (folder / "config.yaml").write_text("seed: 1")
    return side_of(RELEASE, folder, folder / "scratch")


def test_the_time_of_an_orphaned_process_counts(tmp_path):
    assert open_preset(release_in(tmp_path, ""), mirror=None).cpu_seconds.item() > 0.45


def test_a_run_that_skipped_a_model_does_not_count(tmp_path):
    with pytest.raises(InputError, match="skipped LABSE"):
        open_preset(release_in(tmp_path, "LABSE\tno network\n"), mirror=None)


def test_another_folder_is_refused_as_a_checkout(tmp_path):
    with pytest.raises(InputError, match="not a checkout"):
        side_of(RELEASE, tmp_path, tmp_path)
