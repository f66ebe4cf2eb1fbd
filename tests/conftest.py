import json
import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SLOW_FIXTURES = {"checkout", "shared", "browser", "pipeline", "labse_files"}
# Parsed text whose words a careless page would take for HTML.
MARKUP_DOCUMENT = (
    "# newdoc\n"
    "1\t<b>a</b>\t<b>a</b>\tNOUN\tNcmsn\t_\t2\tnsubj\t_\t_\n"
    "2\treče\treći\tVERB\tVma3s\t_\t0\troot\t_\t_\n"
    "3\t</script>\tx\tX\tX\t_\t2\tdep\t_\t_\n\n"
)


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
def small_project(sample, tmp_path_factory):
    """A user's folder with look-ups of their own files: a folder of parses, and a dictionary."""
    from workflows import dmhr

    folder = tmp_path_factory.mktemp("small_project")
    (folder / "texts/parsed").mkdir(parents=True)
    shutil.copy(sample / "generated/treebank.conll", folder / "texts/parsed")
    senses = (sample / "generated/senses.tsv").read_text("utf-8").splitlines(keepends=True)
    (folder / "senses.tsv").write_text("".join(senses[: len(senses) // 2]), "utf-8")
    # In the sample's scheme of labels.
    markup = MARKUP_DOCUMENT.replace("nsubj", "Sb").replace("root", "Pred").replace("dep", "Oth")
    (folder / "markup.conllu").write_text(markup * 30, "utf-8")
    (folder / "experiment.yaml").write_text(
        "sources: {plain: {files: texts}, markup: {files: markup.conllu}}\n"
        "dictionary: {file: senses.tsv}\n"
        "vocabulary: {min_count: 2}\n"
        "questions: {min_count: 2, draws: 2}\n"
        "thesaurus: {min_count: 2}\n"
        "models: [SMALL]\n"
        "definitions:\n"
        "  SMALL: {contexts: [window2], weighting: ppmi, reduction: svd, dimensions: 20}\n"
    )
    dmhr(folder, "run", "lookups")
    return folder


@pytest.fixture
def command_in(monkeypatch):
    """Runs `dmhr` in a folder, within this process, which is quick. Its errors are raised."""
    from typer.testing import CliRunner

    from dmhr.cli import app

    def run(folder, *arguments, exit_code=0):
        monkeypatch.chdir(folder)
        done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == exit_code, done.output
        return done

    return run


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
        if SLOW_FIXTURES & set(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def pipeline():
    """The folder of spaCy's real pipeline. CI installs it, and must not skip its tests."""
    from dmhr.annotate.setup import set_up
    from dmhr.config.loading import load_settings

    setup = set_up(load_settings({"experiment": "open"}), lambda spec: None)
    if not setup.content and not os.environ.get("CI"):
        pytest.skip("needs the package hr_core_news_lg")
    return setup.folder


@pytest.fixture(scope="session")
def labse_files():
    """LaBSE's published files by name, in Hugging Face's cache. Only CI downloads them."""
    from huggingface_hub import hf_hub_download

    from dmhr.config import labse

    names = [file.url.removeprefix(labse.ADDRESS) for file in labse.FILES]
    options = {"revision": labse.REVISION, "local_files_only": not os.environ.get("CI")}
    try:
        return {name: Path(hf_hub_download(labse.MODEL, name, **options)) for name in names}
    except FileNotFoundError:
        if os.environ.get("CI"):
            raise
        pytest.skip("needs LaBSE, which the tests download if CI=1 is set")


@pytest.fixture(scope="session")
def labse_folder(labse_files, tmp_path_factory):
    """The real LaBSE, converted."""
    from dmhr.models.encoders.conversion import convert

    folder = tmp_path_factory.mktemp("labse") / "LaBSE-int8"
    convert(labse_files["model.safetensors"], labse_files["tokenizer.json"], folder)
    return folder


@pytest.fixture(scope="session")
def treebank_run(shared, mirrored, tmp_path_factory):
    """An experiment on real parsed text, with one sentence of markup."""
    from workflows import dmhr

    folder = tmp_path_factory.mktemp("treebank")
    (folder / "markup.conllu").write_text(MARKUP_DOCUMENT * 30, "utf-8")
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
