"""What UDPipe needs: a model, trained once for each treebank, lexicon and settings."""

from typing import Any

from dmhr.annotate.setup import Identity, Setup, training_credits, training_data
from dmhr.config.fingerprints import digest
from dmhr.config.home import CACHE

MODEL_FILE = "model.udpipe"


def training_folder(settings: dict[str, Any], identity: Identity) -> str:
    """A model is never trained again, so training that gives other models needs another name."""
    data = {name: identity(spec) for name, spec in training_data(settings).items()}
    return f"{CACHE}/annotators/udpipe-{digest(settings['annotator']['udpipe'] | data, 8)}"


def set_up(settings: dict[str, Any], identity: Identity) -> Setup:
    folder = training_folder(settings, identity)
    return Setup(
        name="udpipe",
        parse_version="a4ee43d6c69d",
        libraries=("ufal.udpipe",),
        folder=folder,
        files=[f"{folder}/{MODEL_FILE}"],
        credits=training_credits(settings),
    )
