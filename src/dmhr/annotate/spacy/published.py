"""Fetch one of spaCy's published pipelines, and keep the files that are read."""

import shutil
import tarfile
from pathlib import Path

from dmhr.annotate.spacy.setup import FILES, cached_folder
from dmhr.config.specs import Download
from dmhr.core.download import download
from dmhr.core.files import atomic
from dmhr.errors import InputError


def fetch_pipeline(name: str, spec: Download, mirror: str | None) -> None:
    folder = cached_folder(name, spec)
    archive = Path(f"{folder}.tar.gz")
    try:
        download(spec.url, spec.sha256, archive, mirror)
    except InputError as error:
        raise InputError(
            f"{error}\nOr install the pipeline, with `pip install {spec.url}` or "
            f"`conda install -c conda-forge spacy-model-{name}`, or unpack it anywhere and set "
            "`annotator.spacy.folder`"
        ) from error
    with atomic(folder) as partial:
        _unpack_needed_files(archive, name, partial)
        if missing := [file for file in FILES if not (partial / file).exists()]:
            raise InputError(f"{spec.url} is not the pipeline {name}: it lacks {missing[0]}")
    archive.unlink()


def _unpack_needed_files(archive: Path, name: str, folder: Path) -> None:
    with tarfile.open(archive, "r|gz") as members:
        for member in members:
            # The files are deep in the archive, in a folder named `<name>-<version>`.
            _, _, from_version = member.name.rpartition(f"/{name}-")
            _, _, file_name = from_version.partition("/")
            if file_name in FILES and (content := members.extractfile(member)):
                target = folder / file_name
                target.parent.mkdir(parents=True, exist_ok=True)
                with target.open("wb") as file:
                    shutil.copyfileobj(content, file)
