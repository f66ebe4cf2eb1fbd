"""Fetch one of CLASSLA's published models as `classla.download` does, but through a mirror too."""

import hashlib
import shutil
import tempfile
import zipfile
import zlib
from http.client import HTTPException
from typing import IO
from urllib.error import HTTPError

from dmhr.core.download import download_address, open_address
from dmhr.core.files import StrPath, atomic
from dmhr.core.progress import log
from dmhr.errors import InputError


def fetch_model(url: str, md5: str, target: StrPath, mirror: str | None = None) -> None:
    """A model is served zipped, as `url`.zip, or else plain. The MD5 is of the plain file."""
    address = download_address(url, mirror)
    log.info("Fetching %s", address)
    with atomic(target) as partial, partial.open("w+b") as file:
        try:
            try:
                _unzip(url + ".zip", mirror, file)
            except (HTTPError, FileNotFoundError):
                with open_address(address) as stream:
                    shutil.copyfileobj(stream, file)
        except (OSError, HTTPException, zipfile.BadZipFile, zlib.error) as error:
            raise InputError(f"cannot fetch {address}.zip or {address}: {error}") from error
        file.seek(0)
        if (found := hashlib.file_digest(file, "md5").hexdigest()) != md5:
            raise InputError(f"{address} is cut short or has changed: MD5 {found}, not {md5}")


def _unzip(url: str, mirror: str | None, file: IO[bytes]) -> None:
    with open_address(download_address(url, mirror)) as stream, tempfile.TemporaryFile() as zipped:
        shutil.copyfileobj(stream, zipped)
        with zipfile.ZipFile(zipped) as archive:
            # CLASSLA keeps an archive's last member, whatever its name.
            for member in archive.infolist()[-1:]:
                with archive.open(member) as content:
                    shutil.copyfileobj(content, file)
