"""Fetch a file from its address or from a mirror, and keep it only if its checksum is right."""

import hashlib
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

import requests
import tenacity
from urllib3.exceptions import HTTPError as TransferError

from dmhr.core.files import StrPath
from dmhr.core.progress import Progress, log
from dmhr.errors import InputError

SILENCE_SECONDS = 120
ATTEMPTS = 6  # in a row that bring no new byte
FIRST_WAIT_SECONDS = 1.0


class NotFound(InputError):
    """The server or the mirror has no such file."""


def download(url: str, sha256: str, target: StrPath, mirror: str | None = None) -> None:
    keep_if_whole(fetch(url, target, mirror), "sha256", sha256, target, address_of(url, mirror))


def address_of(url: str, mirror: str | None) -> str | Path:
    if not mirror:
        return url
    parts = urlsplit(url)
    if "://" in mirror:
        return f"{mirror.rstrip('/')}/{parts.netloc}{parts.path}"
    return Path(mirror).expanduser() / parts.netloc / unquote(parts.path).lstrip("/")


def fetch(url: str, target: StrPath, mirror: str | None) -> Path:
    """Return a hidden file beside `target`. What an earlier attempt left there is continued."""
    address, partial = address_of(url, mirror), Path(target).with_name(f".get.{Path(target).name}")
    partial.parent.mkdir(parents=True, exist_ok=True)
    log.info("Fetching %s", address)
    try:
        if isinstance(address, Path):
            shutil.copyfile(address, partial)
        else:
            _fetch_with_retries(address, partial)
    except (OSError, TransferError) as error:
        absent = isinstance(error, FileNotFoundError) or 400 <= _status(error) < 500
        hint = "" if mirror or absent else ". Run again to resume; without a network, set `mirror`"
        kind = NotFound if absent else InputError
        raise kind(f"cannot fetch {address}: {error}{hint}") from error
    return partial


def keep_if_whole(
    partial: Path, algorithm: str, expected: str, target: StrPath, origin: str | Path
) -> None:
    with partial.open("rb") as file:
        found, size = hashlib.file_digest(file, algorithm).hexdigest(), file.tell()
    if found != expected.lower():
        partial.unlink()
        raise InputError(
            f"{origin} is cut short or has changed: its {size:,} bytes have the "
            f"{algorithm} checksum {found}, not {expected}"
        )
    partial.replace(target)


def _fetch_with_retries(url: str, partial: Path) -> None:
    most = fruitless = 0

    def hopeless(state: tenacity.RetryCallState) -> bool:
        nonlocal most, fruitless
        size = _size(partial)
        most, fruitless = max(most, size), 0 if size > most else fruitless + 1
        return fruitless >= ATTEMPTS

    tenacity.Retrying(
        retry=tenacity.retry_if_exception(_may_pass),
        stop=hopeless,
        wait=lambda state: FIRST_WAIT_SECONDS * 2**fruitless / 2,
        before_sleep=lambda state: log.warning("Trying again after %s bytes", f"{most:,}"),
        reraise=True,
    )(_fetch_rest, url, partial)


def _fetch_rest(url: str, partial: Path) -> None:
    headers = {"User-Agent": "dmhr", "Accept-Encoding": "identity"}
    if size := _size(partial):
        headers["Range"] = f"bytes={size}-"
    with requests.get(url, headers=headers, stream=True, timeout=SILENCE_SECONDS) as response:
        if response.status_code == 416:  # nothing is missing
            return
        response.raise_for_status()
        progress = Progress(
            "Download", "MB", int(response.headers.get("Content-Length", 0)) / 2**20
        )
        # A server that cannot resume sends the whole file.
        with partial.open("ab" if response.status_code == 206 else "wb") as file:
            # Undecoded: some servers call a .gz file's own compression an encoding.
            for data in response.raw.stream(2**16, decode_content=False):
                file.write(data)
                progress.advance(len(data) / 2**20)


def _size(partial: Path) -> int:
    return partial.stat().st_size if partial.exists() else 0


def _status(error: BaseException) -> int:
    response = getattr(error, "response", None)
    return 0 if response is None else response.status_code


def _may_pass(error: BaseException) -> bool:
    broken = isinstance(error, requests.ConnectionError | requests.Timeout | TransferError)
    return broken or _status(error) in (408, 429) or _status(error) >= 500
