import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from dmhr.core.download import ATTEMPTS, NotFound, download
from dmhr.errors import InputError

DATA = "kuća\n".encode() * 1000
SHA256 = hashlib.sha256(DATA).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        if "missing" in self.path:
            return self.send_error(404)
        if "busy" in self.path and len(self.server.paths) < 3:
            return self.send_error(503)
        if "limited" in self.path:
            self.send_response(429)
            self.send_header("Retry-After", "7")
            return self.end_headers()
        ranged = "Range" in self.headers and "plain" not in self.path
        start = int(self.headers["Range"][6:-1]) if ranged else 0
        self.server.starts.append(start)
        self.send_response(302 if "moved" in self.path else 206 if ranged else 200)
        self.send_header("Location", "/a.txt")
        self.send_header("Content-Length", str(len(DATA) - start))
        self.end_headers()
        sent = self.server.sent.pop(0) if self.server.sent else len(DATA)
        self.wfile.write(DATA[start : start + sent])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("dmhr.core.download.FIRST_WAIT_SECONDS", 0)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.paths, server.host = [], f"127.0.0.1:{server.server_port}"
        server.starts, server.sent = [], []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("name", ["a.txt", "moved.txt", "busy.txt", "naš tekst.txt"])
def test_a_download_is_stored(server, tmp_path, name):
    download(f"http://{server.host}/{name}", SHA256, tmp_path / "d/a.txt")
    assert (tmp_path / "d/a.txt").read_bytes() == DATA


@pytest.mark.parametrize(
    ("name", "sha256", "cause"),
    [("a.txt", "0" * 64, SHA256), ("missing", SHA256, "404")],
)
def test_a_bad_download_is_named_and_leaves_nothing(server, tmp_path, name, sha256, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        download(f"http://{server.host}/{name}", sha256, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_server_that_limits_requests_is_waited_for_as_it_asks(server, tmp_path, monkeypatch):
    waits = []
    monkeypatch.setattr("time.sleep", waits.append)
    with pytest.raises(InputError, match="429.*Run again") as caught:
        download(f"http://{server.host}/limited", SHA256, tmp_path / "a.txt")
    assert waits == [7] * (ATTEMPTS - 1) and not isinstance(caught.value, NotFound)


def test_a_mirror_url_serves_host_and_path(server, tmp_path):
    spec = f"http://{server.host}/x/a.txt", SHA256
    download(*spec, tmp_path / "a.txt", f"http://{server.host}/mirror/")
    assert server.paths == [f"/mirror/{server.host}/x/a.txt"]


def test_a_mirror_folder_is_verified_too(server, tmp_path):
    spec = f"http://{server.host}/a%20b.txt", SHA256
    copy = tmp_path / server.host / "a b.txt"
    with pytest.raises(InputError, match="cannot fetch.*a b.txt"):
        download(*spec, tmp_path / "out", str(tmp_path))
    copy.parent.mkdir()
    copy.write_bytes(DATA + b"x")
    with pytest.raises(InputError, match="a b.txt.*sha256"):
        download(*spec, tmp_path / "out", str(tmp_path))
    copy.write_bytes(DATA)
    download(*spec, tmp_path / "out", str(tmp_path))
    assert (tmp_path / "out").read_bytes() == DATA
    assert server.paths == []


def test_dropped_connections_are_resumed_for_as_long_as_bytes_come(server, tmp_path):
    server.sent = [500] * 11
    download(f"http://{server.host}/a.txt", SHA256, tmp_path / "a.txt")
    assert server.starts == list(range(0, len(DATA), 500))
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [DATA]


def test_a_server_that_cannot_resume_is_asked_for_the_whole_file(server, tmp_path):
    server.sent = [500]
    download(f"http://{server.host}/plain.txt", SHA256, tmp_path / "a.txt")
    assert (tmp_path / "a.txt").read_bytes() == DATA


def test_a_later_run_continues_a_download_that_gave_up(server, tmp_path):
    server.sent, url = [700, *[0] * ATTEMPTS], f"http://{server.host}/a.txt"
    with pytest.raises(InputError, match="cannot fetch.*a.txt.*Run again to resume"):
        download(url, SHA256, tmp_path / "a.txt")
    assert not (tmp_path / "a.txt").exists()
    download(url, SHA256, tmp_path / "a.txt")
    assert server.starts[-1] == 700 and (tmp_path / "a.txt").read_bytes() == DATA
