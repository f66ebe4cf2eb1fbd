"""Serving an experiment to a browser."""

import re
import subprocess
import threading
from contextlib import contextmanager

from werkzeug.serving import make_server
from workflows import dmhr_command

from dmhr.web.server import create_app

PHONE = {"width": 375, "height": 700}
DESKTOP = {"width": 1100, "height": 700}


@contextmanager
def serving(results, decisions):
    """The address of `dmhr serve`."""
    command = dmhr_command("serve", "-e", results, "--port", 0, "--decisions", decisions)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http\S+", server.stdout.readline())[0]
        finally:
            server.kill()


@contextmanager
def serving_here(experiment):
    """The same from this process, which starts sooner and can be patched."""
    server = make_server("127.0.0.1", 0, create_app(experiment), threaded=True)
    threading.Thread(target=server.serve_forever).start()
    try:
        yield f"http://127.0.0.1:{server.port}/"
    finally:
        server.shutdown()
        server.server_close()
