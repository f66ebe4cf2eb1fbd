"""Fetch one of CLASSLA's published models as `classla.download` does, but through a mirror too."""

import shutil
import zipfile
import zlib
from pathlib import Path

from dmhr.core.download import NotFound, address_of, fetch, keep_if_whole
from dmhr.core.files import StrPath
from dmhr.errors import InputError


def fetch_model(url: str, md5: str, target: StrPath, mirror: str | None = None) -> None:
    """A model is served zipped, as `url`.zip, or else plain. The MD5 is of the plain file."""
    address = address_of(url, mirror)
    try:
        plain = _unzipped(fetch(f"{url}.zip", f"{target}.zip", mirror), f"{address}.zip")
    except NotFound:
        plain = fetch(url, target, mirror)
    keep_if_whole(plain, "md5", md5, target, address)


def _unzipped(zipped: Path, origin: str) -> Path:
    plain = zipped.with_suffix("")
    try:
        # CLASSLA keeps an archive's last member, whatever its name.
        with (
            zipfile.ZipFile(zipped) as archive,
            archive.open(archive.infolist()[-1]) as content,
            plain.open("wb") as file,
        ):
            shutil.copyfileobj(content, file)
    except (zipfile.BadZipFile, zlib.error, IndexError) as error:
        plain.unlink(missing_ok=True)
        raise InputError(f"{origin} is cut short or damaged: {error}") from error
    finally:
        zipped.unlink()
    return plain
