"""An export fetches the table of interlingual ids as a run would."""

import hashlib
import socket
from pathlib import Path

import pytest
from review_tools import ILI_MAP, review_of

from dmhr.config.specs import Download
from dmhr.core import download
from dmhr.core.provenance import Provenance

WORDNET = "# Mali\thrv\t\tCC0\n00000001-n\thrv:lemma\tpas\n"


@pytest.fixture
def table():
    """Its address is a port of this test's own, on which nothing listens."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/map.tab"
        yield {"url": url, "sha256": hashlib.sha256(ILI_MAP.encode()).hexdigest()}


@pytest.fixture
def project(tmp_path):
    """Not the working folder."""
    folder = tmp_path / "project"
    folder.mkdir()
    (folder / "in.tab").write_text(WORDNET, "utf-8")
    return folder


def put_in_mirror(project, table, text=ILI_MAP):
    copy = Path(download.address_of(table["url"], str(project / "copies")))
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_text(text, "utf-8")


def exports_ilis(project, table):
    review_of(project / "in.tab", project, table).export_wordnet(project / "out.xml")
    return 'ili="i1"' in (project / "out.xml").read_text("utf-8")


def test_it_comes_from_the_last_runs_mirror_and_is_checked(project, table, caplog):
    Provenance(project / "results/run").claim("open", "copies")
    assert not exports_ilis(project, table)
    assert f"cannot fetch {project / 'copies'}" in caplog.text
    put_in_mirror(project, table, ILI_MAP[:-5])
    assert not exports_ilis(project, table) and "cut short" in caplog.text
    put_in_mirror(project, table)
    assert exports_ilis(project, table)


def test_a_mirror_that_was_set_after_the_run_is_obeyed(project, table):
    Provenance(project / "results/run").claim(Path("run.yaml"), "earlier")
    (project / "run.yaml").write_text("extends: sample\nmirror: copies\n")
    put_in_mirror(project, table)
    assert exports_ilis(project, table)


def test_offline_nothing_is_waited_for_and_the_advice_works(project, table, caplog, monkeypatch):
    monkeypatch.setattr(download, "_fetch_with_retries", None)
    review = review_of(project / "in.tab", project, table)
    review.export_wordnet(project / "out.xml")
    cached = project / Download(**table).cached
    assert f"set `mirror`, or save a copy of {table['url']} as {cached}" in caplog.text
    caplog.clear()
    review.export_wordnet(project / "out.xml")
    assert "made without the table of interlingual ids" in caplog.text

    caplog.clear()
    cached.write_text(ILI_MAP, "utf-8")
    assert exports_ilis(project, table) and not caplog.text
