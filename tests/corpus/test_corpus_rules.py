"""The corpus rules under Snakemake."""

import gzip
import hashlib
import os
import shutil
import subprocess
import sys

import pytest
import yaml
from conftest import ROOT
from corpus_samples import DOCUMENT, SENTENCES, vertical_paragraph

from dmhr.core.tables import read_table

pytestmark = pytest.mark.slow

TABLE = "results/mine/tables/filters.tsv"
UNFILTERED = "results/mine/ablations/unfiltered/tables/filters.tsv"


def snakemake(folder, *arguments, mirror="mirror"):
    command = [sys.executable, "-m", "snakemake", *arguments, "-s", ROOT / "Snakefile", "-c1"]
    command += ["--config", "experiment=mine.yaml", f"mirror={mirror}"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def test_sources_are_fetched_regrouped_filtered_and_rerun_only_on_content(tmp_path):
    served = tmp_path / "mirror/127.0.0.1"
    served.mkdir(parents=True)
    downloads = []
    for name, sentences in [("1.xml.gz", SENTENCES[:2]), ("2.xml.gz", SENTENCES[2:])]:
        data = gzip.compress((vertical_paragraph("http://x.hr", *sentences) + "a\tb\n").encode())
        (served / name).write_bytes(data)
        sha256 = hashlib.sha256(data).hexdigest()
        downloads.append({"url": f"http://127.0.0.1/{name}", "sha256": sha256})
    text = tmp_path / "a.txt"
    text.write_text(DOCUMENT + "Da.", encoding="utf-8")
    sources = {"web": {"format": "vertical", "files": downloads}, "texts": {"files": "a.txt"}}
    (tmp_path / "mine.yaml").write_text(yaml.safe_dump({"sources": sources}))

    snakemake(tmp_path, TABLE, UNFILTERED)
    counts = read_table(tmp_path / TABLE).set_index("reason")
    # Regrouped, the web's two paragraphs are the same document as the file.
    assert counts.documents["kept"] == counts.documents["copy"] == 1
    assert counts.sentences["kept"] == 5
    assert counts.sentences["malformed_line"] == 2
    assert read_table(tmp_path / UNFILTERED).set_index("reason").sentences["kept"] == 11

    os.utime(text)
    shutil.move(tmp_path / "mirror", tmp_path / "moved")
    assert "Nothing to be done" in snakemake(tmp_path, TABLE, "-n", mirror="moved")

    text.write_text(DOCUMENT, encoding="utf-8")
    plan = snakemake(tmp_path, TABLE, "-n", mirror="moved")
    assert plan.count("rule filter:") == 1 and "part=texts.a.txt" in plan
