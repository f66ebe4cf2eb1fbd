"""What UDPipe needs: a model, trained once for each treebank, lexicon and settings."""

from dmhr.annotate.setup import Identity, Setup, training_credits, training_identities
from dmhr.config.fingerprints import digest
from dmhr.config.home import CACHE
from dmhr.config.settings import Settings

MODEL_FILE = "model.udpipe"


def training_folder(settings: Settings, identity: Identity) -> str:
    """A model is never trained again, so its name is a hash of everything that decides it."""
    key = settings.annotator.udpipe.model_dump() | training_identities(settings, identity)
    return f"{CACHE}/annotators/udpipe-{digest(key, 8)}"


def set_up(settings: Settings, identity: Identity) -> Setup:
    folder = training_folder(settings, identity)
    return Setup(
        name="udpipe",
        parse_version="a4ee43d6c69d",
        libraries=("ufal.udpipe",),
        folder=folder,
        files=[f"{folder}/{MODEL_FILE}"],
        credits=training_credits(settings),
    )
