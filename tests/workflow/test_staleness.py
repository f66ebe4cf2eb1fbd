"""Results always match their inputs, whatever happened between two runs."""

import json
import os
import random
import re
import shutil

import pandas as pd
import pytest
import yaml
from workflows import dmhr, planned, tables_of
from xopen import xopen

from dmhr import Experiment
from dmhr.api.comparison import compare_experiments
from dmhr.core.tables import read_table
from dmhr.errors import InputError
from dmhr.evaluation.results import load_credits, load_questions
from dmhr.tokens.table import read_batches

TABLES = [f"results/mine/tables/{name}.tsv" for name in ("summary", "corpus", "questions")]


class Project:
    """Two folders of parsed text, whose files have one name and whose documents have no ids."""

    def __init__(self, folder):
        self.folder, self.results = folder, folder / "results/mine"

    def configure(self, **changes):
        file = self.folder / "mine.yaml"
        settings = yaml.safe_load(file.read_text()) if file.exists() else {}
        file.write_text(yaml.safe_dump(settings | changes))

    def run(self, *arguments, check=True):
        done = dmhr(self.folder, "run", "mine.yaml", "--full-output", *arguments, check=check)
        return done.stdout + done.stderr

    def copy(self, folder, ignore=None):
        shutil.copytree(self.folder, folder, ignore=ignore)
        return Project(folder)

    def drop_last_document(self, name="a/text.conllu"):
        file = self.folder / "texts" / name
        before = file.stat()
        file.write_text(file.read_text().rpartition("# newdoc")[0])
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.fixture(scope="module")
def finished(tmp_path_factory, sample):
    project = Project(tmp_path_factory.mktemp("finished"))
    (shard,) = sample.glob("parsed/*/*.zst")
    with xopen(shard, "rt", encoding="utf-8") as stream:
        parses = re.sub(r"# search_only.*\n", "", stream.read())
    documents = re.split(r"# newdoc id = .*\n", parses)[1:]
    for name, half in (("a", documents[:50]), ("b", documents[50:100])):
        (project.folder / "texts" / name).mkdir(parents=True)
        text = "".join(f"# newdoc\n{document}" for document in half)
        (project.folder / "texts" / name / "text.conllu").write_text(text)
    shutil.copy(sample / "generated/senses.tsv", project.folder)
    project.configure(
        synthetic=True,
        sources={"mine": {"files": "texts", "credit": "My own texts"}},
        models=["FREQ", "BOW"],
        vocabulary={"min_count": 3},
        dictionary={"file": "senses.tsv"},
        questions={"min_count": 3, "draws": 2},
        statistics={"resamples": 200},
        tasks={"word_pairs": {}, "analogies": None},
    )
    project.run(*TABLES, "results/mine/run.json")
    return project


@pytest.fixture
def project(finished, tmp_path):
    return finished.copy(tmp_path / "copy")


def test_files_of_one_name_keep_their_documents_apart(finished):
    tables = finished.results.glob("tokens/*/*.parquet")
    assert pd.concat(map(pd.read_parquet, tables)).document.nunique() == 100


def test_only_the_data_that_was_used_is_credited(finished):
    assert json.loads((finished.results / "run.json").read_text())["credits"] == ["My own texts"]


@pytest.mark.parametrize("triggers", [["mtime"], ["mtime", "params", "input", "code"]])
def test_changes_are_seen_without_snakemakes_folder(project, triggers):
    shutil.rmtree(project.folder / ".snakemake")

    def plan():
        return planned(project.run(*TABLES, "-n", "--rerun-triggers", *triggers))

    assert not plan()
    project.configure(models=["BOW"])
    assert plan() == {"score_tables": 1}
    project.configure(vocabulary={"min_count": 4})
    assert plan()["vocabulary"] and not plan()["encode"]
    project.drop_last_document()
    assert plan()["encode"] == 2  # headwords depend on the whole corpus


def test_a_cut_token_table_is_refused_by_name_and_made_again(project):
    table = next(project.results.glob("tokens/*/*.parquet"))
    table.write_bytes(table.read_bytes()[:-100])
    (project.folder / "cache/file-hashes.json").write_text('{"cut": [[1, ')
    with pytest.raises(InputError, match=table.parent.name):
        list(read_batches(table))
    assert planned(project.run(*TABLES, "-n"))["encode"] == 1


def test_a_large_corpus_loses_its_scans_and_gets_them_back_when_needed(
    project, tmp_path, monkeypatch
):
    project.drop_last_document()
    project.run(*TABLES)
    large = project.copy(tmp_path / "large", shutil.ignore_patterns("results", ".snake*"))
    (tmp_path / "sitecustomize.py").write_text(
        "from dmhr.runner import corpus_jobs\ncorpus_jobs._MOST_TOKENS_WITH_SCANS_KEPT = 0\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    large.run(*TABLES)
    assert list(project.results.glob("scans/*/*")) and not list(large.results.glob("scans/*/*"))
    assert tables_of(large.results).items() <= tables_of(project.results).items()
    assert not planned(large.run(*TABLES, "-n"))
    large.drop_last_document()
    assert planned(large.run(*TABLES, "-n"))["scan"] == 2  # the unchanged file's too


def test_a_dropped_model_is_refused(project):
    project.configure(models=["BOW"])
    project.run("results/mine/run.json")
    assert (project.results / "models/FREQ").exists()
    with pytest.raises(InputError, match="no model `FREQ`; it has BOW"):
        Experiment(project.results).model("FREQ")


def test_an_old_model_beside_a_new_vocabulary_is_refused(project, finished):
    project.configure(vocabulary={"min_count": 9})
    project.run("results/mine/vocabulary")
    refused = dmhr(project.folder, "neighbours", "kupiti", check=False)
    assert refused.returncode and "results/mine/vocabulary is missing, damaged" in refused.stderr
    project.run("results/mine/run.json")
    assert len(Experiment(project.results).neighbours("kupiti"))
    shutil.copytree(finished.results / "models", project.results / "models", dirs_exist_ok=True)
    with pytest.raises(InputError, match="models/BOW .* not from the last finished run"):
        Experiment(project.results).neighbours("kupiti")


def test_two_files_of_one_name_do_not_share_their_results(project):
    (project.folder / "other").mkdir()
    (project.folder / "other/mine.yaml").write_text("extends: ../mine.yaml")
    for command in (["run", "other/mine.yaml"], ["compare", "mine.yaml", "other/mine.yaml"]):
        done = dmhr(project.folder, *command, check=False)
        assert done.returncode and "results of the file mine.yaml" in done.stdout + done.stderr
    (project.folder / "mine.yaml").rename(project.folder / "moved.yaml")
    (project.folder / "other/mine.yaml").write_text("extends: ../moved.yaml")
    dmhr(project.folder, "run", "other/mine.yaml", *TABLES, "-n")


def test_a_users_file_does_not_take_a_presets_results(checkout):
    (checkout / "sample.yaml").write_text("extends: sample\nseed: 1")
    done = dmhr(checkout, "run", "sample.yaml", "-n", check=False)
    (checkout / "sample.yaml").unlink()
    assert done.returncode and "results of the preset sample" in done.stdout + done.stderr


def test_two_runs_are_compared_alike_in_either_order(project, finished, caplog):
    senses = project.folder / "senses.tsv"
    rows = senses.read_text().splitlines()
    del rows[4::5]
    senses.write_text("\n".join(rows))
    project.configure(definitions={"BOW": {"contexts": ["documents"]}}, seed=5)
    project.run(*TABLES, "results/mine/run.json")
    runs = Experiment(finished.results), Experiment(project.results)
    there, back = compare_experiments(*runs, ["BOW"]), compare_experiments(*runs[::-1], ["BOW"])
    assert "different dictionaries" in caplog.text
    assert there.p.tolist() == back.p.tolist() and there.difference.abs().max() > 1
    assert there.ci_low.to_numpy() == pytest.approx(-back.ci_high.to_numpy())

    # Each run's own questions are among those asked, so its accuracy is near its own table's.
    for side, run in zip(("first", "second"), runs, strict=True):
        questions = load_questions(run.folder / "questions").query("questions == 'mixed'")
        credit = load_credits([run.folder / "answers/BOW"], questions.index).BOW
        accuracy = there.query("questions == 'mixed' and pos == 'N'")[side].item()
        assert accuracy == pytest.approx(100 * credit[questions.pos == "N"].mean(), abs=6)


def test_two_label_schemes_in_different_shards_are_refused(project):
    rows = ["1 Pas pas NOUN Ncmsn _ 2 nsubj _ _", "2 laje lajati VERB Vmr3s _ 0 root _ _", ""]
    (project.folder / "texts/ud.conllu").write_text("\n".join(rows).replace(" ", "\t"))
    output = project.run(*TABLES, check=False)
    assert re.search("one label scheme, but .*text.conllu.* has setimes and .*ud.conllu", output)


def random_edit(project, rng, step):
    match step:
        case "text":
            project.drop_last_document(rng.choice(["a/text.conllu", "b/text.conllu"]))
        case "file":
            shutil.rmtree(project.folder / "texts" / rng.choice("ab"))
            for name in "ab":
                (project.folder / "texts" / name).mkdir(exist_ok=True)
        case "vocabulary":
            project.configure(vocabulary={"min_count": rng.randint(4, 6)})
        case "models":
            project.configure(models=rng.choice([["BOW"], ["BOW", "FREQ"]]))
        case "definition":
            project.configure(definitions={"BOW": {"weighting": rng.choice(["lmi", "ppmi"])}})
        case "seed":
            project.configure(seed=rng.randint(1, 99))


def random_mishap(project, rng, step):
    match step:
        case "failure":
            project.configure(questions={"min_count": 10**6})
            assert "gives no question" in project.run(*TABLES, check=False)
            project.configure(questions={"min_count": 3, "draws": 2})
        case "partial":
            project.run("results/mine/vocabulary")
        case "times":
            for file in sorted(project.results.rglob("*")):
                os.utime(file, (seconds := rng.randint(10**9, 10**9 + 99), seconds))
    if rng.random() < 0.7:
        shutil.rmtree(project.folder / ".snakemake", ignore_errors=True)


@pytest.mark.parametrize("seed", range(2))
def test_random_edits_and_mishaps_give_the_tables_of_a_clean_run(project, tmp_path, seed):
    rng = random.Random(seed)
    edits = rng.sample(["vocabulary", "models", "definition", "seed"], 2)
    edits.insert(rng.randrange(3), ["text", "file"][seed])
    for edit, mishap in zip(edits, rng.sample(["failure", "partial", "times"], 3), strict=True):
        random_edit(project, rng, edit)
        random_mishap(project, rng, mishap)
    before = tables_of(project.results)
    project.run(*TABLES)
    clean = project.copy(tmp_path / "clean", shutil.ignore_patterns("results", "cache", ".snake*"))
    clean.run(*TABLES)
    made = tables_of(clean.results)
    assert made.items() <= tables_of(project.results).items() and not made.items() <= before.items()
    assert len(read_table(clean.results / "tables/summary.tsv"))


def test_look_ups_alone_build_one_model_and_replace_the_whole_runs(finished, tmp_path):
    project = finished.copy(tmp_path / "copy")
    before = Experiment(project.results).vocabulary.totals["tokens"]
    project.drop_last_document()
    project.configure(models=["FREQ", "BOW", "BOW-LMI"])
    said = dmhr(project.folder, "run", "mine.yaml", "lookups").stderr
    assert len(said.splitlines()) < 15 and "Counting: done" in said and "dmhr serve -e mine" in said
    run = Experiment(project.results)
    word = run.vocabulary.most_frequent(1, "N")[0]
    assert run.vocabulary.totals["tokens"] < before and run.default_model == "BOW-LMI"
    assert len(run.neighbours(word)) and len(run.sketch(word)) and len(run.candidates(word))
    with pytest.raises(InputError, match="the whole run makes the rest"):
        run.model("BOW")
    jobs = planned(project.run("results/mine/run.json"))
    assert jobs == {"model": 2, "describe_run": 1}
    assert len(Experiment(project.results).neighbours(word, "BOW"))
