"""The server's routes, asked without a socket or a browser."""

import json
import shutil
from io import BytesIO
from itertools import count

import pandas as pd
import pytest

from dmhr import Experiment
from dmhr.core.files import read_json, write_json
from dmhr.core.storage import fingerprint
from dmhr.web.query_routes import MOST_LINES
from dmhr.web.served_run import VERSION_HEADER
from dmhr.web.server import create_app

DECISION = {"decision": "accept", "words": ["kupiti", "nabaviti"], "synset": ""}
COOKING, SAILING = "url=*/kuhanje/*", "url=*/plovidba/*"


def client_of(results, decisions):
    return create_app(Experiment(results, decisions)).test_client()


@pytest.fixture
def decisions(tmp_path):
    return tmp_path / "decisions.tsv"


@pytest.fixture
def client(sample, decisions):
    return client_of(sample, decisions)


@pytest.mark.parametrize(
    "address",
    [
        "start",
        "search?text=kuće",
        "entry?word=kuća_N&top=long&where=",
        "near?word=kuća_N",
        "concordance?text=kuća&form=yes&sort=left&page=2",
        "compare?first=kupiti&second=nabaviti",
        f"keywords?where={COOKING}&against={SAILING}",
        "line?start=0&end=1&context=2",
        "frequency?text=kuća&by=source",
        "collocates?text=kuća&window=3,0",
        "wordlist?pos=N&page=2",
        f"terms?where={COOKING}",
        "sketch?text=kuća",
        "senses?word=kuća_N",
        "synonyms?word=kuća_N",
        "listed?word=kuća_N",
        "synsets?text=kuća",
        "decisions",
        "proposals?kind=words",
        "proposals?kind=groups",
        "proposals?pos=N",
    ],
)
def test_each_route_answers(client, address):
    response = client.get(f"/api/{address}")
    assert response.status_code == 200 and response.json


@pytest.mark.parametrize(
    ("address", "named"),
    [
        ("search", "`text`"),
        ("search?text=a&txet=b", "`txet`"),
        (f"entry?word={'a' * 301}", "300"),
        ("search?text=a&text=b", "given 2 times"),
        ("concordance?text=kuća&top=many", "`top`"),
        ("concordance?text=kuća&top=-1", "`top`"),
        ("concordance?text=kuća&page=0", "`page`"),
        (f"concordance?text=kuća&page={10**30}", "`page`"),
        ("concordance?text=kuća&sort=up", "not by up"),
        ("concordance?text=kuća&where=nowhere", "nowhere"),
        ("concordance?text=kuća&relation=objects", "needs a collocate"),
        ("concordance?text=%00", "give a word|not in this corpus"),
        ("keywords", "`where`"),
        ("concordance.xlsx?text=kuća&context=99", "context"),
        ("frequency?text=kuća&by=colour", "colour"),
        ("collocates?text=kuća&window=wide", "wide"),
        ("wordlist?match=(", "expression|bracket|parenthes"),
        ("line?start=-1&end=2", "no line"),
        ("line?start=0&end=100000", "no line"),
        (f"line?start={10**30}&end=2", "no line"),
        ("proposals?kind=all", "`kind`"),
    ],
)
def test_a_mistake_is_a_400_that_names_it(client, address, named):
    response = client.get(f"/api/{address}")
    assert response.status_code == 400
    assert any(words in response.json["error"] for words in named.split("|"))


def test_a_mistake_in_a_query_comes_with_its_place(client):
    query = '[lemma="kuća" & tag=N]'
    answer = client.get("/api/frequency", query_string={"text": query}).json
    assert answer["place"] == {"query": query, "offset": query.index("N")}


@pytest.mark.parametrize(
    "address",
    [
        "concordance?text=kuća&sort=left",
        "frequency?text=[]&by=word",
        "collocates?text=.",
        "wordlist?",
        f"keywords?where={COOKING}",
    ],
)
def test_a_download_has_the_rows_of_all_pages(client, address):
    name, query = address.split("?")
    rows = []
    for page in count(1):
        answer = client.get(f"/api/{name}?{query}&page={page}").json
        rows += answer["rows"]
        if not answer["has_next"]:
            break
    assert page > 1
    with client.get(f"/api/{name}.xlsx?{query}") as workbook:
        saved = pd.read_excel(BytesIO(workbook.data), engine="openpyxl", dtype=str, na_filter=False)
    first_column = saved.columns[0]
    assert saved[first_column].tolist() == [row[first_column] for row in rows]


@pytest.mark.parametrize(
    "address",
    ["sketch?text=kuća", "compare?first=kuća&second=brod", "terms?", "neighbours?word=kuća_N"],
)
def test_the_other_tables_download_too(client, address):
    with client.get(f"/api/{address.replace('?', '.csv?')}") as download:
        assert download.mimetype == "text/csv"
        assert len(pd.read_csv(BytesIO(download.data), sep=";")) > 1


@pytest.mark.parametrize("fault", [TypeError, ValueError, KeyError])
def test_a_bug_is_a_logged_500(client, monkeypatch, caplog, fault):
    def broken(*arguments, **options):
        raise fault("a slip in the code")

    monkeypatch.setattr(Experiment, "concordance", broken)
    response = client.get("/api/concordance?text=kuća")
    assert response.status_code == 500 and "fault in dmhr" in response.json["error"]
    assert "Traceback" in caplog.text and "a slip in the code" in caplog.text


@pytest.mark.parametrize("top", [0, 10**6])
def test_a_page_of_lines_is_capped(client, top):
    answer = client.get(f"/api/concordance?text=.&top={top}").json
    assert len(answer["rows"]) == MOST_LINES < answer["total"]


def test_several_parts_all_count(client):
    def total(*parts):
        return client.get("/api/concordance", query_string={"text": ".", "where": parts}).json[
            "total"
        ]

    assert total(COOKING, SAILING) == total(COOKING) + total(SAILING)


@pytest.mark.parametrize(
    "change",
    [
        {"words": ["kupiti", "\ud800_V"]},
        {"synset": "\udfff"},
        {"decision": "undo"},
        {"words": [1, 2]},
    ],
)
def test_a_malformed_decision_is_a_400_and_writes_nothing(client, decisions, change):
    body = json.dumps(DECISION | change)
    response = client.post("/api/decide", data=body, content_type="application/json")
    assert response.status_code == 400 and not decisions.exists()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Origin": "http://other.test"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_other_hosts_and_sites_neither_read_nor_write(client, decisions, headers):
    assert client.get("/api/start", headers=headers).status_code in (400, 403)
    assert client.post("/api/decide", json=DECISION, headers=headers).status_code in (400, 403)
    assert client.post("/api/decide", data=json.dumps(DECISION)).status_code == 415
    assert not decisions.exists()
    assert client.post("/api/decide", json=DECISION).status_code == 200 and decisions.exists()


def test_another_site_may_link_to_a_page_but_not_embed_it(client):
    def status(path, destination):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": destination}
        return client.get(path, headers=headers).status_code

    assert status("/", "document") == status("/report.html", "document") == 200
    assert status("/", "iframe") == status("/tables/accuracy.tsv", "script") == 403


@pytest.fixture
def copy(sample, tmp_path):
    """Results that a test may change, as a new run would."""
    return shutil.copytree(sample, tmp_path / "results" / "sample")


def replace_model(results, name, by):
    shutil.rmtree(results / "models" / name)
    shutil.copytree(results / "models" / by, results / "models" / name)


def test_a_run_under_way_gives_a_notice_and_a_finished_one_takes_over(copy, decisions):
    client, before = client_of(copy, decisions), Experiment(copy)
    of_old_page = {VERSION_HEADER: before.run.files.version}
    old = client.get("/api/near?word=kuća_N", headers=of_old_page).json
    assert old["DM"] != old["BOW"]

    replace_model(copy, "DM", by="BOW")
    during = client.get("/api/near?word=kuća_N", headers=of_old_page)
    assert during.status_code == 503 and "being run again" in during.json["error"]
    assert client.post("/api/decide", json=DECISION).status_code == 503 and not decisions.exists()
    assert client.get("/").status_code == 200

    record = read_json(copy / "run.json")
    record["artefacts"]["models/DM"] = fingerprint(copy / "models/DM")
    write_json(copy / "run.json", record)
    after = client.get("/api/near?word=kuća_N", headers=of_old_page)
    assert after.status_code == 409 and "Reload" in after.json["error"]
    assert client.get("/api/near?word=kuća_N").json["DM"] == old["BOW"]


def test_an_answer_is_withdrawn_if_a_run_changes_its_files_meanwhile(copy, decisions, monkeypatch):
    client, concordance = client_of(copy, decisions), Experiment.concordance

    def interrupted(*arguments, **options):
        lines = concordance(*arguments, **options)
        shutil.rmtree(copy / "corpus_index")
        return lines

    monkeypatch.setattr(Experiment, "concordance", interrupted)
    assert client.get("/api/concordance?text=kuća").status_code == 503


def test_answers_to_an_earlier_runs_questions_are_not_shown(copy, decisions):
    target = pd.read_parquet(copy / "questions/questions.parquet").target[0]

    def questions():
        return client_of(copy, decisions).get(f"/api/entry?word={target}").json["questions"]

    assert questions()
    provenance = copy / "provenance/questions.json"
    write_json(provenance, read_json(provenance) | {"recipe": "of a later run"})
    assert questions() == []
