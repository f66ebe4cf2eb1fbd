"""Fetch a file from its address or from a mirror, and keep it only if its checksum is right."""

import hashlib
import shutil
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from urllib.parse import unquote, urlsplit

import requests
import tenacity
from urllib3.exceptions import HTTPError as TransferError
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from dmhr.core.files import StrPath
from dmhr.core.progress import Progress, log
from dmhr.errors import InputError

SILENCE_SECONDS = 120
ATTEMPTS = 6  # in a row that bring no new byte
FIRST_WAIT_SECONDS = 1.0
_LONGEST_WAIT_SECONDS = 3600
_ASK_SECONDS = 10
_HEADERS = {"User-Agent": "dmhr", "Accept-Encoding": "identity"}
_CHUNK_BYTES = 2**16
_MB = 2**20
_TRY_LATER = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


class NotFound(InputError):
    """The server or the mirror has no such file."""


def download(url: str, sha256: str, target: StrPath, mirror: str | None = None) -> None:
    partial = fetch(url, target, mirror)
    keep_if_whole(partial, "sha256", sha256, target, address_of(url, mirror))


def address_of(url: str, mirror: str | None) -> str | Path:
    if not mirror:
        return url
    parts = urlsplit(url)
    if "://" in mirror:
        return f"{mirror.rstrip('/')}/{parts.netloc}{parts.path}"
    return Path(mirror).expanduser() / parts.netloc / unquote(parts.path).lstrip("/")


def fetch(url: str, target: StrPath, mirror: str | None) -> Path:
    """Return a hidden file beside `target`. What an earlier attempt left there is continued."""
    address = address_of(url, mirror)
    partial = Path(target).with_name(f".get.{Path(target).name}")
    partial.parent.mkdir(parents=True, exist_ok=True)
    log.info("Fetching %s", address)
    try:
        if isinstance(address, Path):
            shutil.copyfile(address, partial)
        else:
            _fetch_with_retries(address, partial)
    except (OSError, TransferError) as error:
        cause = "the mirror has no such file" if isinstance(error, FileNotFoundError) else error
        message = f"cannot fetch {address}: {cause}"
        if _is_absent(error):
            raise NotFound(message) from error
        if not mirror:
            message += ". Run again to resume; without a network, set `mirror`"
        raise InputError(message) from error
    return partial


def keep_if_whole(
    partial: Path, algorithm: str, expected: str, target: StrPath, origin: str | Path
) -> None:
    checksum, size = checksum_of(partial, algorithm), _size(partial)
    if checksum != expected.lower():
        partial.unlink()
        raise InputError(
            f"{origin} is cut short or has changed: its {size:,} bytes have the "
            f"{algorithm} checksum {checksum}, not {expected}"
        )
    partial.replace(target)


def checksum_of(path: StrPath, algorithm: str = "sha256") -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, algorithm).hexdigest()


def is_offered(url: str, mirror: str | None) -> bool:
    """Whether a download could begin now. This asks once, and does not wait long."""
    address = address_of(url, mirror)
    if isinstance(address, Path):
        return address.is_file()
    # Asked for all of a large file, a caching proxy may be silent until it has fetched it.
    headers = _HEADERS | {"Range": "bytes=0-0"}
    try:
        with requests.get(address, headers=headers, stream=True, timeout=_ASK_SECONDS) as response:
            return response.ok
    except requests.RequestException:
        return False


def _fetch_with_retries(url: str, partial: Path) -> None:
    most_bytes = 0
    fruitless_attempts = 0

    def is_hopeless(state: tenacity.RetryCallState) -> bool:
        nonlocal most_bytes, fruitless_attempts
        fruitless_attempts = 0 if _size(partial) > most_bytes else fruitless_attempts + 1
        most_bytes = max(most_bytes, _size(partial))
        return fruitless_attempts >= ATTEMPTS

    def seconds_to_wait(state: tenacity.RetryCallState) -> float:
        asked = _seconds_asked_for(state.outcome.exception() if state.outcome else None)
        return max(asked, FIRST_WAIT_SECONDS * 2.0 ** (fruitless_attempts - 1))

    def announce(state: tenacity.RetryCallState) -> None:
        log.warning(
            "Trying again in %.0f s, after %s bytes", state.upcoming_sleep, f"{most_bytes:,}"
        )

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception(_may_pass),
        stop=is_hopeless,
        wait=seconds_to_wait,
        before_sleep=announce,
        reraise=True,
    )
    retrying(_fetch_rest, url, partial)


def _fetch_rest(url: str, partial: Path) -> None:
    headers = dict(_HEADERS)
    if size := _size(partial):
        headers["Range"] = f"bytes={size}-"
    with requests.get(url, headers=headers, stream=True, timeout=SILENCE_SECONDS) as response:
        if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return  # nothing is missing
        response.raise_for_status()
        progress = Progress("Download", "MB", int(response.headers.get("Content-Length", 0)) / _MB)
        # A server that cannot resume sends the whole file.
        is_resumed = response.status_code == HTTPStatus.PARTIAL_CONTENT
        with partial.open("ab" if is_resumed else "wb") as file:
            # Undecoded: some servers call a .gz file's own compression an encoding.
            for data in response.raw.stream(_CHUNK_BYTES, decode_content=False):
                file.write(data)
                progress.advance(len(data) / _MB)


def _size(partial: Path) -> int:
    return partial.stat().st_size if partial.exists() else 0


def _status(error: BaseException) -> int:
    response = getattr(error, "response", None)
    return 0 if response is None else response.status_code


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, requests.ConnectionError | requests.Timeout | TransferError):
        return True
    return _status(error) in _TRY_LATER or _status(error) >= HTTPStatus.INTERNAL_SERVER_ERROR


def _is_absent(error: BaseException) -> bool:
    is_refused = _status(error) >= HTTPStatus.BAD_REQUEST and not _may_pass(error)
    return is_refused or isinstance(error, FileNotFoundError)


def _seconds_asked_for(error: BaseException | None) -> float:
    """A busy server may say how long to wait."""
    response = getattr(error, "response", None)
    if response is not None:
        with suppress(InvalidHeader):
            return min(Retry().get_retry_after(response.raw) or 0, _LONGEST_WAIT_SECONDS)
    return 0
