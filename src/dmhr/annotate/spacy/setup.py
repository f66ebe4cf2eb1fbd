"""What spaCy's pipeline needs: a folder of the user's, an installed package, or a download."""

from importlib.util import find_spec
from pathlib import Path

from dmhr.annotate.setup import Identity, Setup
from dmhr.config.fingerprints import digest
from dmhr.config.home import CACHE
from dmhr.config.settings import Settings
from dmhr.config.specs import Download, Local
from dmhr.errors import InputError

FILES = (
    "config.cfg",
    "vocab/vectors",
    "vocab/vectors.cfg",
    "vocab/strings.json",
    "tok2vec/model",
    "tagger/model",
    "tagger/cfg",
    "morphologizer/model",
    "morphologizer/cfg",
    "parser/model",
    "parser/moves",
    "lemmatizer/model",
    "lemmatizer/cfg",
    "lemmatizer/trees",
)
_CREDIT = "spaCy's Croatian pipeline, by Explosion, trained on hr500k; CC BY-SA 4.0"
_NOTE = (
    "spaCy's pipeline was trained on hr500k with a split of its own, which probably holds most "
    "of these sentences, so these scores flatter it."
)


def cached_folder(name: str, spec: Download) -> str:
    return f"{CACHE}/annotators/{name}-{spec.sha256[:8]}"


def _installed(name: str) -> str | None:
    # Importing the package would import spaCy.
    package = find_spec(name)
    return str(Path(package.origin).parent) if package and package.origin else None


def _pipeline_in(folder: str) -> Path:
    """A package or an unpacked archive has it a level or two further down."""
    for pattern in ("", "*/", "*/*/"):
        for config in sorted(Path(folder).glob(f"{pattern}config.cfg")):
            if missing := [file for file in FILES if not (config.parent / file).is_file()]:
                raise InputError(f"{config.parent} is not a whole spaCy pipeline: no {missing[0]}")
            return config.parent
    raise InputError(f"`annotator.spacy.folder`: no spaCy pipeline (config.cfg) in {folder}")


def set_up(settings: Settings, identity: Identity) -> Setup:
    spacy = settings.annotator.spacy
    users_folder = spacy.folder.path if spacy.folder else _installed(spacy.model)
    if users_folder:
        folder = str(_pipeline_in(users_folder))
    else:
        folder = cached_folder(spacy.model, spacy.download)
    files = [f"{folder}/{file}" for file in FILES]
    return Setup(
        name="spacy",
        parse_version="2",
        libraries=(),
        folder=folder,
        files=files,
        content=digest([identity(Local(file)) for file in files]) if users_folder else None,
        reads_spaces=True,
        mem_mb=1000,
        credits=[_CREDIT],
        note=_NOTE,
    )
