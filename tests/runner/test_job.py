import subprocess
import sys

import numpy as np


def peak_after(code):
    script = f"from dmhr.runner.job import peak_memory_mb; {code}; print(peak_memory_mb())"
    return float(subprocess.check_output([sys.executable, "-c", script]))


def test_a_jobs_peak_counts_what_it_freed_and_not_what_its_parent_holds():
    held = np.ones(300 << 20, np.uint8)
    small, large = peak_after("pass"), peak_after("len(b'x' * (100 << 20))")
    assert 90 < large - small < 110 and large < len(held) >> 20
