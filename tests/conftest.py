import json
import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def shared():
    """The folder of real data, with `mirror/` and `formats/` in it."""
    folder = Path(os.environ.get("DMHR_TEST_DATA", ROOT.parent / "shared"))
    if not (folder / "mirror").is_dir():
        pytest.skip("needs the real data: set DMHR_TEST_DATA")
    return folder


@pytest.fixture(scope="session")
def mirrored(shared):
    """Finds a mirrored file by the end of its path."""

    def find(ending):
        (path,) = (shared / "mirror").glob(f"**/{ending}")
        return path

    return find


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """A copy of the project in which the plain command has run the `sample` experiment."""
    from workflows import copy_project, snakemake

    folder = tmp_path_factory.mktemp("checkout")
    copy_project(folder)
    snakemake(folder)
    return folder


@pytest.fixture(scope="session")
def sample(checkout):
    return checkout / "results" / "sample"


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


def pytest_collection_modifyitems(items):
    for item in items:
        if {"checkout", "shared", "browser", "pipeline", "encoder"} & set(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def pipeline():
    """The folder of spaCy's real pipeline. CI installs it, and must not skip its tests."""
    from dmhr.annotate.setup import set_up
    from dmhr.config.settings import load_settings

    setup = set_up(load_settings({"experiment": "open"}), lambda spec: None)
    if not setup.content and not os.environ.get("CI"):
        pytest.skip("needs the package hr_core_news_lg")
    return setup.folder


@pytest.fixture(scope="session")
def encoder():
    """A real encoder, by name and revision. CI installs the library, and must not skip."""
    if not os.environ.get("CI"):
        pytest.importorskip("sentence_transformers")
    from dmhr.config.settings import load_settings

    labse = load_settings({})["definitions"]["LABSE"]
    return {"kind": "encoder", "model": labse["model"], "revision": labse["revision"]}


@pytest.fixture(scope="session")
def treebank_run(shared, mirrored, tmp_path_factory):
    """An experiment on real parsed text, with one sentence of markup."""
    from workflows import dmhr

    folder = tmp_path_factory.mktemp("treebank")
    rows = "<b>a</b> <b>a</b> NOUN Ncmsn 2 nsubj|reče reći VERB Vma3s 0 root|</script> x X X 2 dep"
    lines = (f"{n} {row}".split() for n, row in enumerate(rows.split("|"), 1))
    markup = "".join("\t".join([*row[:5], "_", *row[5:], "_", "_"]) + "\n" for row in lines)
    (folder / "markup.conllu").write_text(f"# newdoc\n{markup}\n" * 30, "utf-8")
    sources = {
        name: {"files": str(mirrored(f"hr_set-ud-{name}.conllu"))} for name in ("dev", "test")
    }
    settings = {
        "sources": sources | {"markup": {"files": "markup.conllu"}},
        "dictionary": {"file": str(mirrored("wn-data-hrv.tab"))},
        "vocabulary": {"min_count": 3},
        "questions": {"min_count": 5, "draws": 2, "bands": {"low": 5, "high": 30}},
        "statistics": {"resamples": 200},
        "models": ["BOW-LMI"],
    }
    (folder / "real.yaml").write_text(json.dumps(settings))
    dmhr(folder, "run", "real.yaml")
    return folder / "results" / "real"
