"""Getting LaBSE's files and converting them. A run goes on without the encoder if this fails.

Planning a run imports this, so the libraries are imported only where they are used.
"""

from pathlib import Path

from dmhr.config import labse
from dmhr.config.specs import Download
from dmhr.core.download import checksum_of, download
from dmhr.core.files import StrPath
from dmhr.core.progress import log
from dmhr.errors import InputError, Unavailable


def fetch_labse(folder: StrPath, mirror: str | None) -> None:
    """The downloads are removed once they are converted, being four times the size."""
    try:
        tokenizer = _obtain(labse.TOKENIZER, mirror)
        weights = _obtain(labse.WEIGHTS, mirror)
    except InputError as error:
        log.warning("The run goes on without LaBSE: %s", error)
        raise Unavailable("LaBSE could not be downloaded, and the next run tries again") from error

    from dmhr.models.encoders.conversion import convert

    convert(weights, tokenizer, folder)
    for file in labse.FILES:
        Path(file.cached).unlink(missing_ok=True)


def local_copies(file: Download) -> list[Path]:
    """What an earlier attempt has fetched, and what Hugging Face's own cache holds. Unchecked."""
    from huggingface_hub import try_to_load_from_cache

    name = file.url.removeprefix(labse.ADDRESS)
    places = [file.cached, try_to_load_from_cache(labse.MODEL, name, revision=labse.REVISION)]
    return [Path(place) for place in places if isinstance(place, str) and Path(place).is_file()]


def _obtain(file: Download, mirror: str | None) -> Path:
    for copy in local_copies(file):
        if checksum_of(copy) == file.sha256:
            log.info("Reading %s", copy)
            return copy
    download(file.url, file.sha256, file.cached, mirror)
    return Path(file.cached)
