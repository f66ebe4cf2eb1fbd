"""An English wordnet is fetched and read once for all experiments of a folder."""

from collections.abc import Callable
from pathlib import Path

from dmhr.config.fingerprints import digest
from dmhr.config.home import CACHE
from dmhr.config.specs import Download
from dmhr.core.download import checksum_of, download
from dmhr.core.files import StrPath
from dmhr.core.progress import log, tracked
from dmhr.core.storage import Stored, writing
from dmhr.errors import InputError, Unavailable
from dmhr.thesaurus.english.lmf import read_lmf
from dmhr.thesaurus.english.oewn import read_sources
from dmhr.thesaurus.english.published import NOT_DOWNLOADED, published_files
from dmhr.thesaurus.english.wordnet import FILE, EnglishWordnet

_KIND = "table of English synsets"
_READERS_VERSION = 1  # raise it when the table's content changes


def fetch_open_english_wordnet(mirror: str | None) -> None:
    """Download its files, unless they have been read already."""
    sources = published_files()
    if not _folder([file.sha256 for file in sources]).exists():
        for file in tracked(sources, "English wordnet", "files"):
            fetch(file, mirror)


def open_english_wordnet() -> EnglishWordnet:
    """From the files that were fetched."""
    sources = published_files()
    folder = _folder([file.sha256 for file in sources])
    return _cached(folder, lambda: read_sources(list(map(downloaded, sources))))


def english_wordnet_in(path: StrPath) -> EnglishWordnet:
    return _cached(_folder([checksum_of(path)]), lambda: read_lmf(path))


def downloaded(file: Download) -> Path:
    if not Path(file.cached).exists():
        raise Unavailable(NOT_DOWNLOADED)
    return Path(file.cached)


def fetch(file: Download, mirror: str | None) -> Path:
    """A run goes on without links if the file cannot be had."""
    if not Path(file.cached).exists():
        try:
            download(file.url, file.sha256, file.cached, mirror)
        except InputError as error:
            log.warning("The run goes on without the English wordnet: %s", error)
            raise Unavailable(NOT_DOWNLOADED) from error
    return Path(file.cached)


def _folder(checksums: list[str]) -> Path:
    return Path(CACHE, "wordnets", digest([checksums, _READERS_VERSION], 16))


def _cached(folder: Path, read: Callable[[], EnglishWordnet]) -> EnglishWordnet:
    if not folder.exists():
        wordnet = read()
        with writing(folder, _KIND) as out:
            wordnet.save(out.folder / FILE)
    return EnglishWordnet.load(Stored(folder, _KIND).folder / FILE)
