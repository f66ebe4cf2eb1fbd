"""Costly searches are stopped or turned away, and the server answers others meanwhile."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from dmhr import Experiment
from dmhr.index.query import limits
from dmhr.index.query.matchers import SequenceMatcher
from dmhr.web import costly
from dmhr.web.server import create_app

pytestmark = pytest.mark.slow

ENDLESS = "/api/concordance?text=[][]"
PATIENCE = 60  # seconds, after which a test that hangs fails


@pytest.fixture
def app(grammar, tmp_path):
    return create_app(Experiment(grammar, tmp_path / "decisions.tsv"))


@pytest.fixture
def under_way(monkeypatch):
    """Makes any search for a sequence large and endless. Counts those that have begun."""
    begun, test_over = threading.Semaphore(0), threading.Event()

    def endless(matcher, block):
        limits.require_room(costly.QUICK_SPANS + 1)
        begun.release()
        while not test_over.wait(0.01):
            block.deadline.check()

    monkeypatch.setattr(SequenceMatcher, "find", endless)
    monkeypatch.setattr(costly, "QUICK_SECONDS", PATIENCE)
    yield begun
    test_over.set()


def test_others_are_answered_until_slow_searches_stop_at_the_limit(app, under_way, monkeypatch):
    client = app.test_client()
    with ThreadPoolExecutor() as threads:
        slow = [threads.submit(app.test_client().get, ENDLESS) for _ in range(costly.MOST_COSTLY)]
        assert all(under_way.acquire(timeout=PATIENCE) for _ in slow)

        assert client.get("/api/concordance?text=trebati").json["total"] == 11
        assert client.get("/api/entry?word=trebati_V").json["count"] == 11
        assert client.get("/").status_code == 200
        one_too_many = client.get(ENDLESS)
        assert one_too_many.status_code == 429 and "busy" in one_too_many.json["error"]
        assert not any(search.done() for search in slow)

        monkeypatch.setattr(limits, "MOST_SECONDS", 0)
        for search in slow:
            assert "stopped at the limit of 0 s" in search.result(PATIENCE).json["error"]
    monkeypatch.undo()
    monkeypatch.setattr(costly, "QUICK_SECONDS", -1)
    assert client.get(ENDLESS).status_code == 200  # the places are free again


@pytest.mark.parametrize("address", ["frequency?text=trebati", "sketch.csv?text=ići"])
def test_a_search_or_a_download_is_costly_once_it_takes_long(grammar, monkeypatch, address):
    monkeypatch.setattr(costly, "MOST_COSTLY", 0)
    monkeypatch.setattr(costly, "QUICK_SECONDS", -1)
    client = create_app(Experiment(grammar)).test_client()
    assert client.get(f"/api/{address}").status_code == 429


def test_a_search_that_nobody_waits_for_is_stopped(app, under_way):
    left = threading.Event()
    connection = {"waitress.client_disconnected": left.is_set}
    with ThreadPoolExecutor() as threads:
        search = threads.submit(app.test_client().get, ENDLESS, environ_overrides=connection)
        assert under_way.acquire(timeout=PATIENCE)
        left.set()
        assert search.result(PATIENCE).status_code == 408
