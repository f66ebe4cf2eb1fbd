from workflows import snakemake

SNAKEFILE = """
import threading

from dmhr.experiment.corrections import correct_snakemake

correct_snakemake()

onsuccess:
    print("timers:", sum(isinstance(t, threading.Timer) for t in threading.enumerate()))

rule all:
    input: [f"{n}.done" for n in range(12)]

rule one:
    output: touch("{n}.done")
"""


def test_finished_jobs_leave_no_timers_and_a_rate_limit_still_ends(tmp_path):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    output = snakemake(tmp_path, "--max-jobs-per-timespan", "5/1s")
    assert len(list(tmp_path.glob("*.done"))) == 12
    assert int(output.split("timers: ")[1].split()[0]) <= 2  # one may be just ending
