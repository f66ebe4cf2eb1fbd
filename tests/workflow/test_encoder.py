"""What a user has before the models are built, without the encoder, and once it can be had."""

import os
import random
import shutil
from pathlib import Path

import pytest
from workflows import dmhr, planned

from dmhr import Experiment
from dmhr.config import labse
from dmhr.core.download import address_of
from dmhr.errors import InputError, Unavailable
from dmhr.runner.priorities import FIRST
from dmhr.web.server import create_app

pytestmark = pytest.mark.slow

NOUNS = [
    "auto",
    "automobil",
    "doktor",
    "liječnik",
    "kiša",
    "stol",
    "grad",
    "pas",
    "knjiga",
    "more",
    "škola",
    "ruka",
]
VERBS = ["vidjeti", "tražiti", "voljeti", "čekati"]
# `SMALL` stands in for the other parts, to be quick. The text is random, so it must not decide.
EXPERIMENT = """
sources: {parsed: {files: corpus.conllu}}
dictionary: {file: null}
mirror: mirror
vocabulary: {min_count: 2}
models: [HYBRID]
definitions:
  SMALL: {contexts: [window2], weighting: ppmi, reduction: svd, dimensions: 4}
  HYBRID-LIGHT: {members: {SMALL: 1}}
  HYBRID: {members: {SMALL: 0.1, LABSE: 1}, agreement: 0, spelling: 0, neighbours: 0, frequency: 0}
"""


def sentence(subject, verb, thing):
    return (
        f"1\t{subject}\t{subject}\tNOUN\tNcmsn\t_\t2\tnsubj\t_\t_\n"
        f"2\t{verb}\t{verb}\tVERB\tVmr3s\t_\t0\troot\t_\t_\n"
        f"3\t{thing}\t{thing}\tNOUN\tNcmsa\t_\t2\tobj\t_\t_\n\n"
    )


def run(project, *arguments):
    """On a machine whose Hugging Face cache is empty."""
    environment = os.environ | {"HF_HUB_CACHE": str(project / "empty")}
    done = dmhr(project, "run", *arguments, env=environment)
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    """A run that has got as far as its index."""
    project = tmp_path_factory.mktemp("indexed")
    choose = random.Random(1).choice
    sentences = [sentence(choose(NOUNS), choose(VERBS), choose(NOUNS)) for _ in range(200)]
    (project / "corpus.conllu").write_text("# newdoc\n" + "".join(sentences), "utf-8")
    (project / "experiment.yaml").write_text(EXPERIMENT, "utf-8")
    (project / "mirror").mkdir()
    assert set(planned(run(project, "concordances", "-n"))) <= FIRST
    run(project, "concordances")
    return project


def test_sketches_need_no_model_and_the_rest_says_that_it_does(indexed, command_in):
    assert "tražiti" in command_in(indexed, "sketch", "doktor").stdout
    assert "doktor" in command_in(indexed, "concordance", "doktor").stdout
    for words in ("neighbours doktor", "similarity doktor auto", "candidates", "export-vectors v"):
        with pytest.raises(InputError, match="not built yet"):
            command_in(indexed, *words.split())


def test_the_page_is_served_before_the_models(indexed):
    client = create_app(Experiment(indexed / "results/experiment")).test_client()
    assert client.get("/").status_code == 200
    entry = client.get("/api/entry?word=doktor_N").json
    assert entry["sketch"] and not entry["near"]
    assert "not built yet" in client.get("/api/proposals").json["error"]


def test_a_run_goes_on_without_the_encoder_and_takes_it_later(indexed, labse_files, tmp_path):
    project = shutil.copytree(indexed, tmp_path / "project")
    results = project / "results/experiment"
    said = run(project, "lookups")
    assert "goes on without LaBSE" in said and "HYBRID is skipped" in said
    assert Experiment(results).default_model == "HYBRID-LIGHT"
    with pytest.raises(Unavailable, match="LaBSE could not be downloaded"):
        Experiment(results).neighbours("doktor", "HYBRID")

    said = run(project, "lookups")
    assert "still left out" in said and "Nothing to be done" in said

    for file in labse.FILES:
        mirrored = Path(address_of(file.url, str(project / "mirror")))
        mirrored.parent.mkdir(parents=True, exist_ok=True)
        mirrored.symlink_to(labse_files[mirrored.name])
    run(project, "lookups")
    assert Experiment(results).default_model == "HYBRID"
    assert Experiment(results).neighbours("doktor").word.iloc[0] == "liječnik_N"
    assert not any((project / file.cached).exists() for file in labse.FILES)
    shutil.rmtree(project / "cache")  # half a gigabyte
