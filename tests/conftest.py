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
