"""Fetch a file from its address or from a mirror, and keep it only if its checksum is right."""

import hashlib
from http.client import HTTPException
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote, unquote, urlsplit
from urllib.request import Request, urlopen

from dmhr.core.files import StrPath, atomic
from dmhr.core.progress import Progress, log
from dmhr.errors import InputError

_SILENCE_SECONDS = 120


def download(spec: dict[str, Any], target: StrPath, mirror: str | None = None) -> None:
    address = download_address(spec["url"], mirror)
    log.info("Fetching %s", address)
    progress = Progress("download", "MB", spec.get("bytes", 0) / 2**20)
    digest = hashlib.sha256()
    with atomic(target) as partial, partial.open("wb") as file:
        try:
            with open_address(address) as stream:
                while chunk := stream.read(2**20):
                    digest.update(chunk)
                    file.write(chunk)
                    progress.advance(len(chunk) / 2**20)
        except (OSError, HTTPException) as error:
            hint = "" if mirror else ". Without a network, set `mirror`"
            raise InputError(f"cannot fetch {address}: {error}{hint}") from error
        if digest.hexdigest() != spec["sha256"].lower():
            raise InputError(
                f"{address} is cut short or has changed: its {file.tell():,} bytes have the "
                f"SHA-256 {digest.hexdigest()}, not {spec['sha256']}"
            )


def download_address(url: str, mirror: str | None) -> str | Path:
    if not mirror:
        return url
    parts = urlsplit(url)
    if "://" in mirror:
        return f"{mirror.rstrip('/')}/{parts.netloc}{parts.path}"
    return Path(mirror).expanduser() / parts.netloc / unquote(parts.path).lstrip("/")


def open_address(address: str | Path) -> IO[bytes]:
    if isinstance(address, Path):
        return address.open("rb")
    # People paste addresses with spaces and Croatian letters in them.
    request = Request(quote(address, safe="%/:?&=#@+,;~[]"), headers={"User-Agent": "dmhr"})
    return urlopen(request, timeout=_SILENCE_SECONDS)
