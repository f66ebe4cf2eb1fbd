"""Each named target, on the synthetic sample with a few models."""

import shutil

import pytest
from workflows import snakemake

from dmhr import Experiment
from dmhr.core.tables import read_table

MODELS = ["DM", "BOW", "RI100D"]
CONFIG = [
    "--config",
    f"models=[{', '.join(MODELS)}]",
    "ablations={models: [DM], sizes: [12]}",
    "tuning={DM: [FREQ, DM]}",
]


@pytest.fixture(scope="module")
def project(checkout, tmp_path_factory):
    """A copy of the finished sample, since other settings would change it for other tests."""
    folder = tmp_path_factory.mktemp("targets") / "project"
    shutil.copytree(checkout, folder, symlinks=True)
    (folder / "results/sample/lookups.json").unlink()
    snakemake(folder, "lookups", "ablations", "findings", "tuning", *CONFIG)
    return folder


@pytest.fixture(scope="module")
def run(project):
    return project / "results/sample"


def test_lookups(run, tmp_path):
    early = shutil.copytree(run, tmp_path / "sample", ignore=shutil.ignore_patterns("run.json"))
    assert Experiment(early).neighbours("kupiti").equals(Experiment(run).neighbours("kupiti", "DM"))


def test_tuning(run):
    trials = read_table(run / "tables/tuning.tsv").set_index("trial")
    assert trials.chosen.to_dict() == {"FREQ": False, "DM": True}
    scores = ["dev", "dev_balanced", "dev_hard", "dev_lookalike", "dev_mrr"]
    mean_of_sets = trials[scores].mean(axis=1)
    assert trials.criterion.tolist() == pytest.approx(mean_of_sets.tolist(), abs=0.01)


def test_findings(run):
    findings = read_table(run / "tables/findings_by_size.tsv")
    assert set(findings.finding) == {"DM beats BOW on nouns", "DM beats BOW on verbs"}
    assert set(findings.tokens) == set(read_table(run / "tables/ablation_size.tsv").tokens)
    on_verbs = findings.query("pos == 'V' and questions == 'mixed'").iloc[-1]
    verbs = read_table(run / "tables/accuracy.tsv").query("pos == 'V' and questions == 'mixed'")
    accuracy = verbs.set_index("model").accuracy
    assert on_verbs.difference == pytest.approx(accuracy["DM"] - accuracy["BOW"], abs=0.15)
    assert (run / "figures/findings_by_size.png").read_bytes().startswith(b"\x89PNG")


def test_ablations(run):
    def adjectives(name):
        return read_table(run / f"tables/ablation_{name}.tsv").query("pos == 'A'")

    def word_count(folder):
        return read_table(folder / "tables/corpus.tsv").value[0]

    links, size = adjectives("links"), adjectives("size")
    assert links.without[links.difference.idxmin()] == "Atr"
    assert size.tokens.iloc[0] / size.tokens.iloc[1] == pytest.approx(0.12, abs=0.04)
    assert size.n.nunique() == 1 and size.accuracy.iloc[0] < size.accuracy.iloc[1]
    assert set(adjectives("filters").model) == {"DM"}
    assert set(adjectives("lemmas").model) == {"RI100D"}
    for larger in ("unfiltered", "all-lemmas"):
        assert word_count(run) < word_count(run / "ablations" / larger)
    for figure in ("corpus_size", "links_left_out"):
        assert (run / f"figures/{figure}.pdf").read_bytes().startswith(b"%PDF")


def test_publish_and_check_published(project, run):
    published = project / "results/published/sample"
    (published / "tables").mkdir(parents=True)
    (published / "tables/mine.tsv").write_text("my table\n")
    (run / "tables/leftover.tsv").write_text("of another run\n")
    (run / "tables/tuning.tsv").unlink()  # so that `publish` must wait for it
    snakemake(project, "tuning", "publish", *CONFIG)
    assert (published / "tables/mine.tsv").read_text() == "my table\n"
    assert not (published / "tables/leftover.tsv").exists()
    for name in ("tables/accuracy.tsv", "tables/tuning.tsv", "figures/findings_by_size.png"):
        assert (published / name).read_bytes() == (run / name).read_bytes()

    # Every table that may move does so by a printed digit, as on another processor.
    for file in published.glob("tables/*.tsv"):
        table = read_table(file)
        if {"model", "trial", "without"} & set(table):
            for column in table.filter(["accuracy", "difference", "criterion", "mean"]):
                table[column] += 0.1
            table.to_csv(file, sep="\t", index=False)
    printed = " ".join(snakemake(project, "check_published", *CONFIG).split())
    for name in ("accuracy", "tuning", "findings_by_size", "ablation_links", "redraws"):
        assert f"{name}.tsv close" in printed

    corpus = published / "tables/corpus.tsv"
    corpus.write_text(corpus.read_text().replace("tokens\t", "tokens\t1"))
    with pytest.raises(AssertionError, match="differ from results/published/sample: corpus.tsv\n"):
        snakemake(project, "check_published", *CONFIG)
