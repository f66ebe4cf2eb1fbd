"""Only what changed is run again."""

import os
import re
import shutil
from contextlib import ExitStack, contextmanager

import pytest
from workflows import planned, snakemake

AFTER_MODELS = {"answers", "score_tables", "dimensions", "errors", "tasks", "describe_run"}
AFTER_MODELS |= {"figures", "explorer", "report_page", "usage", "all"}
AFTER_MODELS |= {"model_table", "neighbour_checks", "thesaurus"}
AFTER_MODELS |= {"concordances", "lookups", "thesaurus_tables", "link_senses"}


@contextmanager
def edited(file, addition=b"\nCHANGED = True\n"):
    original = file.read_bytes()
    file.write_bytes(original + addition)
    try:
        yield
    finally:
        file.write_bytes(original)


def rebuilt(plan):
    return set(re.findall(r"^ +output: results/sample/models/(\S+)", plan, re.MULTILINE))


def test_a_second_run_does_nothing(checkout):
    assert "Nothing to be done" in snakemake(checkout)


def test_touching_the_whole_project_does_nothing(checkout):
    for name in ("src", "workflow", "envs", "Snakefile", "config.yaml"):
        for path in [checkout / name, *(checkout / name).rglob("*")]:
            os.utime(path)
    assert "Nothing to be done" in snakemake(checkout, "-n")


def test_comments_and_docstrings_change_nothing(checkout):
    with ExitStack() as edits:
        for folder in ("src", "workflow/scripts"):
            for file in (checkout / folder).rglob("*.py"):
                edits.enter_context(edited(file, b"\n# A remark.\n"))
                file.write_text(file.read_text().replace('"""', '"""Reworded. ', 1))
        assert "Nothing to be done" in snakemake(checkout, "-n")


def test_another_version_of_a_library_reruns_the_jobs_that_use_it(checkout):
    newer = checkout / "src/matplotlib-99.dist-info"
    newer.mkdir()
    (newer / "METADATA").write_text("Name: matplotlib\nVersion: 99\n")
    plan = snakemake(checkout, "-n")
    shutil.rmtree(newer)
    assert set(planned(plan)) == {"figures", "report_page", "usage", "all"}


def test_the_report_does_not_wait_for_the_explorer(checkout):
    plan = snakemake(checkout, "-n", "--forceall", "results/sample/report.html")
    assert "report_page" in planned(plan) and not {"explorer", "usage"} & set(planned(plan))


def test_a_dry_run_with_other_settings_spoils_nothing(checkout):
    assert planned(snakemake(checkout, "-n", "--config", "seed=1"))["vocabulary"]
    assert "Nothing to be done" in snakemake(checkout, "-n")


def test_a_changed_lsa_setting_reruns_only_that_model(checkout):
    plan = snakemake(checkout, "-n", "--config", "definitions={LSA100P: {exponent: 0.5}}")
    assert rebuilt(plan) == {"LSA100P"} and planned(plan)["answers"] == 1
    assert set(planned(plan)) <= AFTER_MODELS | {"model"}


@pytest.mark.parametrize("module", ["models/svd/lanczos.py", "models/kinds/svd.py"])
def test_a_changed_lsa_module_reruns_only_the_models_that_use_it(checkout, module):
    with edited(checkout / "src/dmhr" / module):
        plan = snakemake(checkout, "-n")
    assert rebuilt(plan) == {"LSA100D", "LSA500D", "LSA100P", "LSA500P", "BEST-COUNTS", "BEST"}
    assert set(planned(plan)) <= AFTER_MODELS | {"model", "decompose"}


def test_a_changed_dictionary_reparses_nothing_and_rebuilds_no_model(checkout, sample):
    senses = (sample / "generated/senses.tsv").read_text().splitlines()
    (checkout / "fewer.tsv").write_text("\n".join(senses[:-20]))
    jobs = planned(snakemake(checkout, "-n", "--config", "dictionary={file: fewer.tsv}"))
    assert jobs["questions"] and set(jobs) <= AFTER_MODELS | {"questions", "interval_check"}


def test_a_changed_word_list_reruns_the_filter(checkout):
    with edited(next((checkout / "src/dmhr/corpus/data").iterdir())):
        assert planned(snakemake(checkout, "-n"))["filter"] == 1
