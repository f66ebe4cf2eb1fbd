"""A run removes nothing of the user's."""

import json

import pytest
from workflows import dmhr

pytestmark = pytest.mark.slow

SENTENCE = "1\tPas\tpas\tNOUN\tNcmsn\t_\t0\troot\t_\t_\n\n"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def run(folder, *arguments, corpus="text.conllu"):
    settings = {"sources": {"mine": {"files": corpus}}, "dictionary": {"file": "synonyms.tsv"}}
    write(folder / "mine.yaml", json.dumps(settings | {"models": ["FREQ", "BOW"]}))
    write(folder / "synonyms.tsv", "pas\tpseto\n")
    write(folder / "text.conllu", SENTENCE)
    return dmhr(folder, "run", "mine.yaml", *arguments, check=False)


@pytest.mark.parametrize("name", ["vocabulary/my-words.txt", "report.html"])
def test_a_folder_of_the_users_at_the_results_place_is_refused(tmp_path, name):
    precious = write(tmp_path / "results/mine" / name, "months of work")
    done = run(tmp_path)
    assert done.returncode and f"{name.split('/')[0]} was not made by dmhr" in done.stderr
    assert precious.read_text() == "months of work"
    assert not (tmp_path / "results/mine/provenance").exists()


def test_files_that_are_in_no_rules_way_may_lie_among_the_results(tmp_path):
    corpus = write(tmp_path / "results/mine/texts/text.conllu", SENTENCE)
    (tmp_path / "results/mine/tables").mkdir()
    done = run(tmp_path, "-n", corpus=str(corpus))
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("named", ["results/mine/vocabulary/text.conllu", "link.conllu"])
def test_an_input_where_a_rule_writes_is_refused(tmp_path, named):
    write(tmp_path / "results/mine/provenance/experiment.txt", "file mine.yaml\n")
    corpus = write(tmp_path / "results/mine/vocabulary/text.conllu", SENTENCE)
    (tmp_path / "link.conllu").symlink_to(corpus)
    done = run(tmp_path, corpus=named)
    assert done.returncode and "but the run writes results/mine/vocabulary" in done.stderr
    assert corpus.read_text() == SENTENCE
