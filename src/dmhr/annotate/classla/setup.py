"""What CLASSLA needs: its published models, models trained here, or a user's folder of them."""

import os
from typing import TypedDict

from dmhr.annotate.classla.folder import PARTS, model_file
from dmhr.annotate.setup import Identity, Setup, training_credits, training_identities
from dmhr.config.annotators import LemmatiserSettings, NetworkSettings, VectorSettings
from dmhr.config.fingerprints import digest
from dmhr.config.home import CACHE
from dmhr.config.settings import Settings
from dmhr.config.specs import FileSpec
from dmhr.errors import InputError

_CREDIT = "CLASSLA and its Croatian models, by Nikola Ljubešić, Luka Terčon and Kaja Dobrovoljc"
_TRAINED_MB, _PUBLISHED_MB = 1800, 3500


class VectorJob(TypedDict):
    vectors: VectorSettings
    seed: int


class NetworkJob(TypedDict):
    network: NetworkSettings | LemmatiserSettings
    seed: int
    device: str


class Training:
    """A model is never trained again, so its name is a hash of everything that decides it."""

    def __init__(self, settings: Settings, identity: Identity) -> None:
        self._settings = settings
        classla = settings.annotator.classla
        self.wanted = settings.annotator.name == "classla" and classla.models == "trained"
        self.text = _files_for_vectors(settings) if self.wanted else []
        self._networks: dict[str, NetworkSettings | LemmatiserSettings] = {
            "pos": classla.tagger,
            "lemma": classla.lemmatiser,
            "depparse": classla.parser,
        }

        # Changing the shape of these keys would orphan trained models and all their parses.
        common_key = {**training_identities(settings, identity), "seed": settings.seed}
        vector_key = classla.vectors.model_dump() | common_key
        vector_key["text"] = digest(list(map(identity, self.text)))
        vector_key["test_sets"] = digest(list(map(identity, settings.annotator.test_sets.values())))
        network_keys = {
            part: network.model_dump() | common_key | {"device": classla.device}
            for part, network in self._networks.items()
        }
        self.vector_file = f"{CACHE}/annotators/vectors-{digest(vector_key, 8)}.npz"
        self.folder = f"{CACHE}/annotators/classla-{digest([vector_key, network_keys], 8)}"

    def vector_job(self) -> VectorJob:
        vectors = self._settings.annotator.classla.vectors
        return VectorJob(vectors=vectors, seed=self._settings.seed)

    def network_job(self, part: str) -> NetworkJob:
        device = self._settings.annotator.classla.device
        return NetworkJob(network=self._networks[part], seed=self._settings.seed, device=device)


def _files_for_vectors(settings: Settings) -> list[FileSpec]:
    files = []
    for name in settings.annotator.classla.vectors.sources:
        if name not in settings.sources:
            raise InputError(f"`annotator.classla.vectors.sources`: no source is named `{name}`")
        files += settings.sources[name].files
    return files


def published_folder(settings: Settings) -> str:
    published = settings.annotator.classla.published
    return f"{CACHE}/annotators/classla-published-{digest(published, 8)}"


def set_up(settings: Settings, identity: Identity) -> Setup:
    classla, training = settings.annotator.classla, Training(settings, identity)
    if classla.folder:
        folder, credits = classla.folder.path, [_CREDIT]
    elif training.wanted:
        folder, credits = training.folder, training_credits(settings)
    else:
        folder, credits = published_folder(settings), [_CREDIT]
    files = [str(model_file(folder, part)) for part in PARTS]
    missing = [file for file in files if not os.path.isfile(file)]
    if classla.folder and missing:
        raise InputError(f"`annotator.classla.folder`: no such file: {missing[0]}")
    return Setup(
        name="classla",
        parse_version="ea8cc62bd1c7",
        libraries=("classla", "torch"),
        folder=folder,
        files=files,
        content=identity(classla.folder),
        options={"device": classla.device, "int8": classla.int8},
        environment="classla",
        mem_mb=_TRAINED_MB if training.wanted else _PUBLISHED_MB,
        gpu=classla.device == "cuda",
        credits=credits,
    )
