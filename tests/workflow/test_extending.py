"""The recipes of docs/extending.md, with the code taken from that page."""

import re
import shutil
import textwrap

import pytest
import yaml
from conftest import ROOT
from workflows import dmhr, snakemake

from dmhr.core.tables import read_table
from dmhr.models.model import Model

MANUAL = (ROOT / "docs/extending.md").read_text("utf-8")


def code_block(containing):
    blocks = re.findall(r"(?ms)^ *```\w*\n(.*?)^ *```", MANUAL)
    (block,) = (block for block in blocks if containing in block)
    return textwrap.dedent(block)


def inline_code(starting):
    (code,) = re.findall(f"`({re.escape(starting)}[^`]*)`", MANUAL)
    return code


def insert(file, text, after):
    source = file.read_text("utf-8")
    assert source.count(after) == 1
    file.write_text(source.replace(after, after + text), "utf-8")


@pytest.fixture
def project(checkout, tmp_path):
    """A checkout with the finished sample, so that only the new jobs run."""
    return shutil.copytree(checkout, tmp_path / "project")


def test_a_new_model_a_new_kind_and_a_new_task(project):
    (project / "src/dmhr/models/kinds/places.py").write_text(code_block("def build("))
    kind = inline_code('"places": Kind')
    insert(project / "src/dmhr/config/kinds.py", f"    {kind},\n", after="\nKINDS = {\n")
    (project / "workflow/scripts/hubness.py").write_text(code_block("Counter("))
    with (project / "workflow/rules/evaluation.smk").open("a") as rules:
        rules.write("\n\n" + code_block("rule hubness"))

    # The manual's mine.yaml is merged into the preset, whose parses and counts are already made.
    mine = yaml.safe_load(code_block("extends: sample"))
    preset = project / "workflow/experiments/sample.yaml"
    settings = yaml.safe_load(preset.read_text("utf-8"))
    settings["definitions"] |= mine["definitions"] | yaml.safe_load(inline_code("PLACES:"))
    settings["models"] = [*mine["models"], "PLACES"]
    preset.write_text(yaml.safe_dump(settings, sort_keys=False), "utf-8")
    snakemake(project, "hubness")

    table = read_table(project / "results/sample/tables/hubness.tsv")
    assert table.model.tolist() == ["DM", "DICE", "PLACES"]
    assert (table.times >= 10).all()  # with ten neighbours each, the mean is ten
    assert Model.load(project / "results/sample/models/PLACES").matrix.shape[1] == 10


def test_a_new_link_pattern(tmp_path, monkeypatch):
    links = shutil.copytree(ROOT / "src", tmp_path / "src") / "dmhr/tensor/links"
    insert(links / "ud.py", " " * 8 + code_block('arcs("Conj"'), after="    return [\n")
    insert(links / "patterns.py", '    "Conj",\n', after="\nKINDS = (\n")
    rows = [
        "1 kruh kruh NOUN Ncmsn _ 0 root _ _",
        "2 i i CCONJ Cc _ 3 cc _ _",
        "3 sir sir NOUN Ncmsn _ 1 conj _ _",
    ]
    (tmp_path / "food.conllu").write_text("\n".join(rows).replace(" ", "\t") + "\n\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "src"))
    printed = dmhr(tmp_path, "tuples", "food.conllu").stdout
    assert inline_code("kruh_N") in " ".join(printed.split())
