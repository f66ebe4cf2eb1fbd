"""`two_processors` has tables of two real runs of `open`, with AVX-512 instructions and without."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from dmhr.config.loading import load_settings
from dmhr.core.tables import read_table
from dmhr.report.published import compare
from dmhr.report.tolerances import MOVING_COLUMNS, Tolerances, model_drifts

RUNS = Path(__file__).parent / "two_processors"


@pytest.fixture(scope="module")
def drifts():
    return model_drifts(load_settings({"experiment": "open"}))


@pytest.fixture
def tables(tmp_path):
    """The tables of the run on the other processor, for a test to spoil."""
    return shutil.copytree(RUNS / "avx2/tables", tmp_path / "tables")


def verdicts(tables, drifts, published=RUNS / "avx512"):
    checks = compare(list(tables.iterdir()), published, drifts)
    return dict(zip(checks.table.str.removesuffix(".tsv"), checks.verdict, strict=True))


def differing(tables, drifts, published=RUNS / "avx512"):
    by_table = verdicts(tables, drifts, published)
    return [name for name in by_table if by_table[name] == "differs"]


def edit(file, change):
    change(read_table(file)).to_csv(file, sep="\t", index=False)


def shift(column, amount, condition):
    def change(table):
        rows = table.eval(condition)
        assert rows.any()
        table.loc[rows, column] += amount
        return table

    return change


def swap(first, second):
    return lambda table: table.assign(**{first: table[second], second: table[first]})


def test_a_correct_run_on_another_processor_passes(tables, drifts):
    moved = ["summary", "claims", "rhymes", "word_similarity", "candidates"]
    expected = {"corpus": "same", "questions": "same"} | dict.fromkeys(moved, "close")
    assert verdicts(tables, drifts) == expected


WRONG_RUNS = {
    "a token more": ("corpus", shift("value", 1, "measure == 'tokens'")),
    "a question more": ("summary", shift("n", 1, "model == 'SGNS' and questions == 'low'")),
    "less coverage": ("summary", shift("coverage", -0.1, "model == 'SGNS'")),
    "DM half a point off": ("summary", shift("accuracy", 0.5, "model == 'DM'")),
    "LSA a point off": ("summary", shift("accuracy", 1, "model == 'LSA500P'")),
    "HYBRID a point off": ("summary", shift("accuracy", -1, "model == 'HYBRID'")),
    "skip-gram four points off": ("summary", shift("accuracy", -4, "model == 'SGNS'")),
    "an empty score": ("summary", shift("accuracy", float("nan"), "model == 'SGNS'")),
    "many more rhymes": ("rhymes", shift("rhyming", 30, "model == 'FASTTEXT'")),
    "swapped values": ("summary", swap("ci_low", "ci_high")),
    "swapped columns": ("summary", lambda table: table[list(table)[::-1]]),
    "swapped models": ("summary", lambda table: table.replace({"DM": "BOW", "BOW": "DM"})),
    "a missing row": ("summary", lambda table: table[:-1]),
    "no correction of p": ("claims", lambda table: table.assign(p_holm=table.p)),
    "a reversed verdict": ("claims", lambda table: table.replace("holds", "reversed")),
    "a verdict without its p": ("claims", lambda table: table.replace("not shown", "holds")),
}


@pytest.mark.parametrize("fault", WRONG_RUNS)
def test_a_wrong_run_fails(tables, drifts, fault):
    name, change = WRONG_RUNS[fault]
    edit(tables / f"{name}.tsv", change)
    assert differing(tables, drifts) == [name]


def test_a_verdict_may_change_with_a_p_value_at_the_level(tmp_path, tables, drifts):
    published = tmp_path / "published"
    shutil.copytree(tables, published / "tables")
    edit(published / "tables/claims.tsv", lambda table: table.assign(p_holm=0.048, verdict="holds"))
    edit(tables / "claims.tsv", lambda table: table.assign(p_holm=0.052, verdict="not shown"))
    assert verdicts(tables, drifts, published)["claims"] == "close"


def test_only_the_tables_of_named_targets_may_be_missing(tables, drifts):
    (tables / "rhymes.tsv").unlink()
    for name in ("tuning", "retrieval"):
        (tables / f"{name}.tsv").write_text("model\nDM\n")
    assert differing(tables, drifts) == ["retrieval", "rhymes"]


def test_tolerances_by_hand():
    counts = pd.DataFrame([["mixed", 100, 100, 400, 600]], columns=["questions", *"NAV", "total"])
    rows = [("DM", "N", 100), ("SGNS", "V", 400), ("SGNS", "mean", 600)]
    table = pd.DataFrame(rows, columns=["model", "pos", "n"])
    allowed = Tolerances({"DM": 5, "SGNS": 150}, counts).of_cells(table, MOVING_COLUMNS["accuracy"])
    # The mean is worth 9 / (1/100 + 1/100 + 1/400) = 400 questions.
    assert allowed["accuracy"].tolist() == pytest.approx([1.6, 7.85, 7.85])


@pytest.mark.parametrize(("wrong", "verdict"), [(196, "close"), (210, "differs")])
def test_the_encoder_errs_differently_on_another_processor(
    tmp_path, tables, drifts, wrong, verdict
):
    """LaBSE missed 187 nouns with VNNI instructions, and 196 without."""
    published = tmp_path / "published"
    shutil.copytree(tables, published / "tables")
    header = "model\tpos\tcause\twrong\tof_wrong\tof_right\n"
    for folder, count in [(published / "tables", 187), (tables, wrong)]:
        (folder / "error_causes.tsv").write_text(f"{header}LABSE\tN\tnone\t{count}\t33.2\t27.1\n")
    assert verdicts(tables, drifts, published)["error_causes"] == verdict


def test_an_ensemble_drifts_as_its_members_do(drifts):
    assert drifts["BEST"] == pytest.approx((25 + 0.4 * 150) / 1.4)
