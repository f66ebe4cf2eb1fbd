"""Input that skips the parser, and may lack documents, paragraphs or syntax."""

import re

import pytest
import yaml
from corpus_samples import as_vertical
from workflows import dmhr, planned
from xopen import xopen

from dmhr.core.tables import read_table


@pytest.fixture(scope="module")
def parses(sample):
    (shard,) = sample.glob("parsed/*/*.zst")
    with xopen(shard, "rt", encoding="utf-8") as stream:
        return stream.read()


def run(folder, sample, source, models, *targets, **settings):
    experiment = {
        "synthetic": True,
        "sources": {"mine": source},
        "models": models,
        "vocabulary": {"min_count": 3},
        "dictionary": {"file": str(sample / "generated/senses.tsv")},
        "questions": {"min_count": 5, "draws": 2},
        "tasks": {"word_pairs": {}, "analogies": None},
    }
    (folder / "experiment.yaml").write_text(yaml.safe_dump(experiment | settings))
    done = dmhr(
        folder, "run", "--full-output", *(f"results/experiment/{target}" for target in targets)
    )
    assert not {"annotate", "train_udpipe", "download"} & set(planned(done.stderr))
    tables = folder / "results/experiment/tables"
    return accuracies(tables), read_table(tables / "skipped.tsv").set_index("model").reason


def accuracies(tables):
    summary = read_table(tables / "summary.tsv")
    return summary.query("questions == 'mixed'").set_index("model").accuracy


def as_row(question):
    candidates = [question.a, question.b, question.c, question.d]
    distractors = [word for word in candidates if word != question.answer]
    return ";".join([question.target, question.answer, *distractors])


def test_bare_parses_with_ready_made_questions_and_imported_models(
    tmp_path, checkout, sample, parses
):
    (tmp_path / "a.conll").write_text(re.sub(r"(?m)^#.*\n", "", parses))
    dmhr(checkout, "export-tensor", tmp_path / "dm.tsv")
    dmhr(checkout, "export-vectors", tmp_path / "lsa.vec", "-m", "LSA100D")
    asked = read_table(sample / "questions/first_draw.tsv").query("questions == 'mixed'")
    rows = map(as_row, asked.itertuples())
    (tmp_path / "questions.csv").write_text(
        "\n".join(["target;answer;distractor1;distractor2;distractor3", *rows])
    )
    accuracy, skipped = run(
        tmp_path,
        sample,
        {"files": "a.conll"},
        ["DM", "LSA100P", "RI100W", "TENSOR", "VECTORS"],
        "tables/summary.tsv",
        definitions={
            "TENSOR": {"kind": "tensor_file", "file": "dm.tsv"},
            "VECTORS": {"kind": "word2vec", "file": "lsa.vec"},
        },
        questions={"file": "questions.csv"},
        dictionary={"file": None},
        shard_mb=3,
    )
    usual = accuracies(sample / "tables")
    assert accuracy.to_dict() == {
        "DM": usual["DM"],
        "TENSOR": usual["DM"],
        "VECTORS": usual["LSA100D"],
    }
    assert "lacks paragraphs" in skipped["LSA100P"] and "idf needs documents" in skipped["RI100W"]


def test_tagged_text_gives_all_but_dm_and_the_report_says_why(tmp_path, sample, parses):
    (tmp_path / "web.vert").write_text(as_vertical(parses))
    source = {"files": "web.vert", "format": "vertical", "annotate": False}
    wide = {"WIDE": {"contexts": ["documents"], "reduction": "svd", "dimensions": 5000}}
    accuracy, skipped = run(
        tmp_path, sample, source, ["DM", "BOW", "RI100P", "WIDE"], definitions=wide
    )
    assert list(accuracy.index) == ["BOW", "RI100P"] and accuracy["BOW"] > 60
    assert re.match(r"5000 dimensions asked of \d+ contexts", skipped["WIDE"])
    page = (tmp_path / "results/experiment/report.html").read_text()
    assert "the corpus lacks syntax (in source mine)" in page and skipped["WIDE"] in page
    assert "window" in dmhr(tmp_path, "similarity", "kupiti", "nabaviti").stdout
    assert "lacks syntax" in dmhr(tmp_path, "sketch", "kupiti", check=False).stderr
