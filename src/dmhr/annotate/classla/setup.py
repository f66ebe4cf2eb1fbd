"""What CLASSLA needs: its published models, models trained here, or a user's folder of them."""

import os
from typing import Any

from dmhr.annotate.classla.folder import PARTS, model_file
from dmhr.annotate.setup import Identity, Setup, training_credits, training_data
from dmhr.config.fingerprints import digest
from dmhr.config.home import CACHE
from dmhr.config.specs import FileSpec, file_spec, optional_spec
from dmhr.errors import InputError

_NETWORKS = {"pos": "tagger", "lemma": "lemmatiser", "depparse": "parser"}
_CREDIT = "CLASSLA and its Croatian models, by Nikola Ljubešić, Luka Terčon and Kaja Dobrovoljc"


class Training:
    """A model is never trained again, so training that gives other models needs other names."""

    def __init__(self, settings: dict[str, Any], identity: Identity) -> None:
        annotator, own = settings["annotator"], settings["annotator"]["classla"]
        self.wanted = annotator["name"] == "classla" and own["models"] == "trained"
        self.text: list[FileSpec] = []
        for name in own["vectors"]["sources"] if self.wanted else ():
            if name not in settings["sources"]:
                raise InputError(
                    f"`annotator.classla.vectors.sources`: no source is named `{name}`"
                )
            self.text += map(file_spec, settings["sources"][name]["files"])
        common = {name: identity(spec) for name, spec in training_data(settings).items()}
        common["seed"] = settings["seed"]
        held_out = [identity(file_spec(spec)) for spec in annotator["test_sets"].values()]
        texts = {"text": digest(list(map(identity, self.text))), "test_sets": digest(held_out)}
        self.vectors = own["vectors"] | common | texts
        self.networks = {
            part: own[name] | common | {"device": own["device"]} for part, name in _NETWORKS.items()
        }
        self.vector_file = f"{CACHE}/annotators/vectors-{digest(self.vectors, 8)}.npz"
        self.folder = f"{CACHE}/annotators/classla-{digest([self.vectors, self.networks], 8)}"


def published_folder(settings: dict[str, Any]) -> str:
    published = settings["annotator"]["classla"]["published"]
    return f"{CACHE}/annotators/classla-published-{digest(published, 8)}"


def set_up(settings: dict[str, Any], identity: Identity) -> Setup:
    own, training = settings["annotator"]["classla"], Training(settings, identity)
    trained = training.wanted and not own["folder"]
    folder = own["folder"] or (training.folder if trained else published_folder(settings))
    files = [str(model_file(folder, part)) for part in PARTS]
    for file in files if own["folder"] else ():
        if not os.path.isfile(file):
            raise InputError(f"`annotator.classla.folder`: no such file: {file}")
    return Setup(
        name="classla",
        parse_version="ea8cc62bd1c7",
        libraries=("classla", "torch"),
        folder=folder,
        files=files,
        content=identity(optional_spec(own["folder"])),
        options={key: own[key] for key in ("device", "int8")},
        environment="classla",
        mem_mb=1800 if training.wanted else 3500,
        gpu=own["device"] == "cuda",
        credits=training_credits(settings) if trained else [_CREDIT],
    )
