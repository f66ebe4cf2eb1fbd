import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from dmhr.core.download import download
from dmhr.errors import InputError

DATA = "kuća\n".encode() * 1000
SHA256 = hashlib.sha256(DATA).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        if "missing" in self.path:
            return self.send_error(404)
        self.send_response(302 if "moved" in self.path else 200)
        self.send_header("Location", "/a.txt")
        self.send_header("Content-Length", str(len(DATA)))
        self.end_headers()
        self.wfile.write(DATA[:100] if "cut" in self.path else DATA)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.paths, server.host = [], f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("name", ["a.txt", "moved.txt", "naš tekst.txt"])
def test_a_download_is_stored(server, tmp_path, name):
    download({"url": f"http://{server.host}/{name}", "sha256": SHA256}, tmp_path / "d/a.txt")
    assert (tmp_path / "d/a.txt").read_bytes() == DATA


@pytest.mark.parametrize(
    ("name", "sha256", "cause"),
    [("a.txt", "0" * 64, SHA256), ("cut.txt", SHA256, "cut short"), ("missing", SHA256, "404")],
)
def test_a_bad_download_is_named_and_leaves_nothing(server, tmp_path, name, sha256, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        download({"url": f"http://{server.host}/{name}", "sha256": sha256}, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_mirror_url_serves_host_and_path(server, tmp_path):
    spec = {"url": f"http://{server.host}/x/a.txt", "sha256": SHA256}
    download(spec, tmp_path / "a.txt", f"http://{server.host}/mirror/")
    assert server.paths == [f"/mirror/{server.host}/x/a.txt"]


def test_a_mirror_folder_is_verified_too(server, tmp_path):
    spec = {"url": f"http://{server.host}/a%20b.txt", "sha256": SHA256}
    copy = tmp_path / server.host / "a b.txt"
    with pytest.raises(InputError, match="cannot fetch.*a b.txt"):
        download(spec, tmp_path / "out", str(tmp_path))
    copy.parent.mkdir()
    copy.write_bytes(DATA + b"x")
    with pytest.raises(InputError, match="a b.txt.*SHA-256"):
        download(spec, tmp_path / "out", str(tmp_path))
    copy.write_bytes(DATA)
    download(spec, tmp_path / "out", str(tmp_path))
    assert (tmp_path / "out").read_bytes() == DATA
    assert server.paths == []
