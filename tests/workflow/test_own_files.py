"""A user's folder of texts and spreadsheet of synonyms, outside any checkout, with mishaps."""

import json
import os
import re
import resource
import shutil
import signal
import subprocess
import time

import pytest
import yaml
from corpus_samples import DOCUMENT
from gensim.models import KeyedVectors
from workflows import dmhr, dmhr_command, planned, tables_of

from dmhr.core.tables import read_table
from dmhr.core.text import lemma_of
from dmhr.dictionary.synonyms import read_dictionary

pytestmark = pytest.mark.slow

MODELS = ["FREQ", "RI100D", "RI100W", "LSA100P", "DM", "BEST"]


def prepare(folder, checkout, sample, **settings):
    """Three texts: one over a megabyte, one a single long document, and one empty."""
    lines = (sample / "generated/corpus.jsonl").read_text().splitlines()
    texts = [json.loads(line)["text"] for line in lines]
    (folder / "moji tekstovi").mkdir()
    padding = "\n\n" + ("Da. " * 50 + "\n") * 3600
    files = {
        "vijesti.txt": "\n\n".join(texts[:330]) + padding,
        "roman č.txt": "\n".join(texts[330:470]),
        "prazno.txt": "",
    }
    for name, text in files.items():
        (folder / "moji tekstovi" / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    pairs = read_dictionary(sample / "generated/senses.tsv").pairs
    rows = [
        "Moji sinonimi;",
        ";",
        "Riječ;Sinonim",
        *(f"{lemma_of(first).title()};{lemma_of(second)}" for first, second in pairs),
    ]
    (folder / "sinonimi.csv").write_text("\n".join(rows), encoding="utf-8-sig", newline="\r\n")
    dmhr(folder, "init", "moji tekstovi", "--dictionary", "sinonimi.csv")

    # The sample's small annotator stands in for the one that needs a download.
    shutil.copytree(checkout / "cache/annotators", folder / "cache/annotators")
    experiment = yaml.safe_load((folder / "experiment.yaml").read_text())
    assert set(MODELS) < set(experiment["models"]) and "LSA500D" not in experiment["models"]
    experiment |= {"extends": "sample", "models": MODELS, **settings}
    (folder / "experiment.yaml").write_text(yaml.safe_dump(experiment))
    return folder


@pytest.fixture(scope="module")
def clean(tmp_path_factory, checkout, sample):
    folder = prepare(tmp_path_factory.mktemp("clean"), checkout, sample)
    said = dmhr(folder, "run", "--cores", 2).stderr
    assert said.count("\n") < 25 and "The report is results/experiment/report.html" in said
    return folder


def test_from_files_to_report_look_up_and_gensim(clean):
    summary = read_table(clean / "results/experiment/tables/summary.tsv").query(
        "questions == 'mixed'"
    )
    assert summary.set_index("model").accuracy[["DM", "BEST"]].min() > 80
    assert "_V" in dmhr(clean, "neighbours", "kupiti").stdout
    dmhr(clean, "export-vectors", "vectors.bin")
    assert "kupiti_V" in KeyedVectors.load_word2vec_format(str(clean / "vectors.bin"), binary=True)


def test_touching_the_sources_reparses_nothing(clean):
    assert (clean / "moji tekstovi/vijesti.txt").stat().st_size > 2**20
    for file in [*(clean / "moji tekstovi").iterdir(), clean / "sinonimi.csv"]:
        os.utime(file)
    done = dmhr(clean, "run", "-n")
    assert "Nothing to be done" in done.stdout + done.stderr


def test_adding_a_file_parses_only_that_file(clean, tmp_path):
    folder = shutil.copytree(clean, tmp_path / "more")
    (folder / "moji tekstovi/novo.txt").write_text(DOCUMENT, "utf-8")
    jobs = planned(dmhr(folder, "run", "results/experiment/vocabulary", "--full-output").stderr)
    assert (jobs["filter"], jobs["train_udpipe"]) == (1, 0)
    logs = "".join(log.read_text() for log in folder.glob("results/*/logs/annotate/*/*.log"))
    assert sum(map(int, re.findall(r"(\d+) blocks parsed", logs))) == 1


def kill_when(folder, pattern):
    """Start a run, and kill all its processes as soon as a matching file appears."""
    command = dmhr_command("run", "--cores", 1)
    process = subprocess.Popen(
        command, cwd=folder, start_new_session=True, stderr=subprocess.DEVNULL
    )
    while not any(folder.glob(pattern)):
        assert process.poll() is None, f"the run ended before {pattern}"
        time.sleep(0.01)
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    dmhr(folder, "run", "--unlock")


def parsed_blocks(folder):
    return {file: file.stat().st_mtime_ns for file in folder.glob("cache/parses/*/*/*.zst")}


def test_kills_a_full_disk_and_other_shards_and_cores_give_the_same_tables(
    clean, tmp_path, checkout, sample
):
    folder = prepare(tmp_path, checkout, sample, shard_mb=0.12)
    run = folder / "results/experiment"
    kill_when(folder, "results/*/filtered/.partial.*")
    kill_when(folder, "cache/parses/*/*/*.zst")
    finished = parsed_blocks(folder)
    kill_when(folder, "results/*/*stream")

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    full = dmhr(folder, "run", "--cores", 1, check=False, preexec_fn=no_room)
    assert full.returncode and re.search("File too large|written", full.stderr)
    kill_when(folder, "results/*/answers/*DM")
    dmhr(folder, "run", "--cores", 1)

    assert len(list(run.glob("parsed/*roman*/*"))) > 1
    assert finished.items() <= parsed_blocks(folder).items()
    assert tables_of(run) == tables_of(clean / "results/experiment")
    assert not list(run.rglob(".partial.*"))


def test_a_corpus_that_is_all_dropped_stops_with_the_counts(tmp_path):
    (tmp_path / "english.txt").write_text(
        "This text is not Croatian, however long it goes on. " * 30
    )
    (tmp_path / "experiment.yaml").write_text(
        "extends: sample\nsources: {mine: {files: english.txt}}"
    )
    done = dmhr(tmp_path, "run", "results/experiment/tables/filters.tsv", check=False)
    assert done.returncode and "no_diacritics" in done.stderr
    assert "Error in filter_summary: " in done.stderr and "Traceback" not in done.stderr


def test_a_mistyped_key_stops_before_any_job(tmp_path):
    done = dmhr(tmp_path, "run", "sample", "--config", "sead=1", check=False)
    assert done.returncode and "unknown setting `sead`" in done.stdout + done.stderr
    assert not (tmp_path / "results").exists()
