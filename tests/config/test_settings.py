import hashlib
import os

import pytest

from dmhr.cli.workflow import snakemake_arguments
from dmhr.config.definitions import plan_decompositions
from dmhr.config.fingerprints import FileHashes
from dmhr.config.home import PRESETS
from dmhr.config.settings import load_settings
from dmhr.errors import InputError

SOURCE = "sources: {mine: {files: texts}}\n"


@pytest.fixture
def load(tmp_path):
    (tmp_path / "texts" / ".git").mkdir(parents=True)
    for name in ("b.txt", "a.txt", ".DS_Store", "Thumbs.db", ".git/config"):
        (tmp_path / "texts" / name).write_text("tekst")

    def load(text, encoding="utf-8", **overrides):
        (tmp_path / "mine.yaml").write_bytes(text.encode(encoding))
        return load_settings({"experiment": str(tmp_path / "mine.yaml"), **overrides})

    return load


@pytest.mark.parametrize("preset", sorted(file.stem for file in PRESETS.glob("*.yaml")))
def test_presets_are_valid(preset):
    assert load_settings({"experiment": preset})["experiment"] == preset


def test_hrwac_has_the_papers_parameters():
    settings = load_settings({"experiment": "hrwac"})
    assert len(settings["sources"]["hrwac"]["files"]) == 14
    assert settings["vocabulary"]["min_count"] == 50
    assert settings["questions"]["bands"] == {"low": 100, "high": 1000}
    assert settings["filters"]["max_serbian_rate"] == 0


def test_layers_and_paths(load, tmp_path):
    settings = load(f"extends: open\n{SOURCE}questions: {{draws: 3}}", questions={"subset": "7"})
    assert settings["experiment"] == "mine"
    assert settings["sources"] == {
        "mine": {
            "files": [str(tmp_path / "texts" / n) for n in ("a.txt", "b.txt")],
            "gathered": True,
        }
    }
    assert [settings["questions"][key] for key in ("min_count", "draws", "subset")] == [20, 3, 7]


def test_a_source_without_files_adjusts_the_inherited_one(load):
    source = load("extends: hrwac\nsources: {hrwac: {annotate: false}}")["sources"]["hrwac"]
    assert source["annotate"] is False and len(source["files"]) == 14


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_experiment_file_as_notepad_saves_it(load, encoding):
    text = f"description: Kuće\n{SOURCE}"
    assert load(text.replace("\n", "\r\n"), encoding) == load(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("vocabulary: {min_cuont: 5}", "`vocabulary.min_cuont`; did you mean `min_count`"),
        ("modles: [DM]", "`modles`; did you mean `models`"),
        ("models: [lsa500p]", "unknown model `lsa500p`; did you mean `LSA500P`"),
        ("definitions: {DM: {contexts: [tensr]}}", "unknown contexts `tensr`"),
        ("definitions: {DM: {dimensions: 5}}", "`dimensions` has no effect"),
        ("definitions: {LSA500P: {similarity: lin}}", "Lin"),
        ("definitions: {LSA500P: {dimension: 5}}", "definitions.LSA500P.dimension"),
        ("definitions: {X: {kind: ensemble, members: {X: 1}}}\nmodels: [X]", "member of itself"),
        ("dictionary: {file: absent.csv}", "no such file: .*absent.csv"),
        ("questions: {bands: {low: 5000}}", "bands.low"),
        ("contexts: {mine: {type: windwo}}", "`contexts.mine.type`.*did you mean `window`"),
        ("definitions: {X: {kind: skipgrma}}", "did you mean `skipgram`"),
        ("seed: 1\nseed: 2", "`seed` is set twice"),
        ("seed:\n\t1", "line 3"),
        ("extends: mine.yaml", "leads back"),
    ],
)
def test_mistakes_are_named(load, text, message):
    with pytest.raises(InputError, match=f"(?s)mine.yaml.*{message}"):
        load(SOURCE + text)


def test_missing_and_repeated_sources_are_named(load):
    with pytest.raises(InputError, match="no file at .*absent"):
        load("sources: {mine: {files: absent}}")
    with pytest.raises(InputError, match="a.txt is in the corpus twice"):
        load("sources: {mine: {files: [texts, texts/a.txt]}}")


def test_lsa_models_share_one_decomposition(load):
    plans = plan_decompositions(load(SOURCE)).values()
    assert [
        p["rank"] for p in plans if (p["contexts"], p["weighting"]) == (["paragraphs"], "tfidf")
    ] == [500]


def test_file_hashes_follow_content_and_not_time(tmp_path):
    file, hashes = tmp_path / "a", FileHashes(tmp_path / "hashes")
    file.write_text("one")
    first = hashes.of(str(file))
    os.utime(file, (1, 1))
    assert hashes.of(str(file)) == first
    file.write_text("other")
    os.utime(file, (1, 1))
    assert hashes.of(str(file)) != first


@pytest.mark.parametrize("content", ['{"a": [[1, 2', "", "[1]", '{"a": 1}', "\udcff"])
def test_damaged_file_hashes_are_made_anew(tmp_path, content):
    (tmp_path / "hashes").write_text(content, errors="surrogateescape")
    (tmp_path / "a").write_text("one")
    found = FileHashes(tmp_path / "hashes").of(str(tmp_path / "a"))
    assert found == hashlib.sha256(b"one").hexdigest()


def test_run_joins_the_users_config_to_its_own():
    arguments = snakemake_arguments(["open", "-n", "--config", "mirror=m"])
    assert arguments[-4:] == ["-n", "--config", "experiment=open", "mirror=m"]
    assert arguments.count("--config") == 1
