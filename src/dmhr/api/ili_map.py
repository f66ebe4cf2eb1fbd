"""The table of interlingual ids that a run's settings name, fetched if the run did not need it."""

from contextlib import suppress
from pathlib import Path

from dmhr.api.run import Run
from dmhr.config.evaluation import WordnetSettings
from dmhr.config.loading import load_settings
from dmhr.config.specs import Download, Local
from dmhr.core.download import address_of, download, is_offered
from dmhr.core.provenance import Provenance
from dmhr.dictionary.ili import IliMap
from dmhr.errors import InputError, Unavailable


def ili_map_of(run: Run) -> IliMap:
    """Raises `Unavailable` if the table is a download that cannot be had now."""
    recorded = run.files.description["settings"]
    if "wordnet" not in recorded:  # a run of an earlier release names no table until it is rerun
        return IliMap()
    file = WordnetSettings.model_validate(recorded["wordnet"]).ili_map
    if isinstance(file, Local):
        return IliMap.read(run.project / file.path)
    if not isinstance(file, Download):
        return IliMap()
    cached = run.project / file.cached
    if not cached.exists():
        _fetch(file, cached, _mirror_of(run))
    return IliMap.read(cached)


def _fetch(file: Download, cached: Path, mirror: str | None) -> None:
    """Somebody is waiting for the answer, so a server that is out of reach is asked only once."""
    try:
        cached.parent.mkdir(parents=True, exist_ok=True)  # for a copy that the user saves there
        if not is_offered(file.url, mirror):
            raise InputError(f"cannot fetch {address_of(file.url, mirror)}")
        download(file.url, file.sha256, cached, mirror)
    except (InputError, OSError) as error:
        remedy = "Add it to the mirror" if mirror else "Connect to the internet, set `mirror`"
        raise Unavailable(
            f"{error}. {remedy}, or save a copy of {file.url} as {cached.absolute()}"
        ) from error


def _mirror_of(run: Run) -> str | None:
    """The one that the experiment's file names now, or else the one that the last run was given."""
    provenance = Provenance(run.folder.absolute())
    mirror = provenance.mirror()
    if file := provenance.experiment_file():
        with suppress(InputError):  # the file or its corpus may be gone
            mirror = load_settings({"experiment": str(file)}).mirror or mirror
    if not mirror or "://" in mirror:
        return mirror
    return str(run.project / Path(mirror).expanduser())
