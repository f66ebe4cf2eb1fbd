import hashlib
import io
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from dmhr.annotate.classla.published import fetch_model
from dmhr.errors import InputError

MODEL = bytes(range(256)) * 20
MD5 = hashlib.md5(MODEL).hexdigest()
URL = "http://127.0.0.1/1832/pos"


def zipped(content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("any_name", content)
    return buffer.getvalue()


@pytest.fixture(params=["folder", "server"])
def mirror(request, tmp_path):
    (tmp_path / "127.0.0.1/1832").mkdir(parents=True)
    if request.param == "folder":
        yield str(tmp_path)
        return
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize(
    ("name", "content"), [("pos.zip", zipped(MODEL)), ("pos", MODEL)], ids=[1, 2]
)
def test_a_model_arrives_zipped_or_plain(tmp_path, mirror, name, content):
    (tmp_path / "127.0.0.1/1832" / name).write_bytes(content)
    fetch_model(URL, MD5, tmp_path / "standard.pt", mirror)
    assert (tmp_path / "standard.pt").read_bytes() == MODEL


@pytest.mark.parametrize(
    ("name", "content"),
    [("pos.zip", zipped(MODEL)[:-30]), ("pos.zip", zipped(b"other")), ("lemma", MODEL)],
    ids=["cut short", "changed", "missing"],
)
def test_a_bad_download_is_named_and_leaves_nothing(tmp_path, mirror, name, content):
    (tmp_path / "127.0.0.1/1832" / name).write_bytes(content)
    with pytest.raises(InputError, match="1832/pos"):
        fetch_model(URL, MD5, tmp_path / "out/standard.pt", mirror)
    assert not list((tmp_path / "out").iterdir())
