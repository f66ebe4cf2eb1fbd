"""What matters only where jobs run on other machines than the one that plans them."""

import re
from types import SimpleNamespace

import pytest
import yaml
from conftest import ROOT
from snakemake.iocontainers import InputFiles, OutputFiles, Params
from workflows import snakemake

from dmhr.runner.stamps import stamp_rules

RULES = "\n".join(file.read_text() for file in (ROOT / "workflow/rules").glob("*.smk"))
BODIES = dict(re.findall(r"(?m)^rule (\w+):\n((?: .*\n)+)", RULES))


def test_rules_that_download_run_where_the_jobs_are_submitted():
    local = re.findall(r"\w+", "".join(re.findall(r"(?m)^localrules:\n((?: .*\n)+)", RULES)))
    downloading = {rule for rule, body in BODIES.items() if "mirror" in body}
    assert {"download", "labse", "fetch_english"} <= downloading <= set(local)


def test_the_profile_names_only_rules_that_exist():
    profile = yaml.safe_load((ROOT / "workflow/profiles/slurm/config.yaml").read_text())
    grouped = {entry.partition("=")[0] for entry in profile["groups"]}
    assert grouped | set(profile["set-resources"]) <= set(BODIES)


@pytest.mark.parametrize("is_main_process", [True, False])
def test_only_the_planning_machine_sets_stamps(tmp_path, is_main_process):
    stamps = []
    declared = SimpleNamespace(
        input=InputFiles(),
        output=OutputFiles([f"{tmp_path}/{{name}}.txt"]),
        params=Params(fromdict={"code": "one"}),
    )
    rule = SimpleNamespace(name="copy", set_input=stamps.append)
    workflow = SimpleNamespace(rules=[rule], is_main_process=is_main_process)
    stamp_rules(workflow, SimpleNamespace(copy=declared), str(tmp_path))
    stamp = tmp_path / "provenance/a.txt.stamp"
    assert stamps[0]({"name": "a"}) == str(stamp)
    assert stamp.exists() == is_main_process


SNAKEFILE = """
from dmhr.runner.patches import add_memory_for_snakemake

rule all:
    input: "fixed", "growing"

rule fixed:
    output: touch("fixed")
    resources: mem_mb=100

rule growing:
    output: touch("growing")
    threads: 2
    resources: mem_mb=lambda wildcards, attempt, threads: 1000 * attempt * threads

add_memory_for_snakemake(workflow)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "asked"),
    [([], {100, 2000}), (["--jobs", "9", "--default-resources", "runtime=1"], {700, 2600})],
)
def test_only_a_cluster_job_asks_for_snakemakes_memory_too(tmp_path, options, asked):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    plan = snakemake(tmp_path, "--dry-run", *options)
    assert set(map(int, re.findall(r"mem_mb=(\d+)", plan))) == asked


UNFORKED = """
include: "{root}/workflow/rules/common.smk"

rule threads_of_blas:
    output: "threads.txt"
    threads: 2
    shell: "echo $OPENBLAS_NUM_THREADS > {{output}}"
"""


@pytest.mark.slow
def test_a_job_that_is_not_forked_has_one_blas_thread_too(tmp_path):
    """With two, products round differently, and the ranker of senses learns other trees."""
    (tmp_path / "Snakefile").write_text(UNFORKED.format(root=ROOT))
    for name in ("config.yaml", "workflow"):
        (tmp_path / name).symlink_to(ROOT / name)
    snakemake(tmp_path)
    assert (tmp_path / "threads.txt").read_text() == "1\n"
