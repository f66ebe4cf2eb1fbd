"""The layout of a CLASSLA resources folder, as `classla.download("hr")` leaves it."""

from pathlib import Path

from dmhr.core.files import StrPath, write_json

PARTS = ("pos", "lemma", "depparse", "pretrain")


def model_file(folder: StrPath, part: str) -> Path:
    return Path(folder, "hr", part, "standard.pt")


def write_resources(folder: StrPath) -> None:
    """The index that lets `classla.Pipeline("hr", dir=folder)` load the models too."""
    vectors = [{"model": "pretrain", "package": "standard"}]
    croatian: dict[str, object] = {part: {"standard": {}} for part in PARTS}
    croatian |= {
        "tokenize": {"standard": {"library": "reldi", "type": "standard"}},
        "default_processors": dict.fromkeys(("tokenize", "pos", "lemma", "depparse"), "standard"),
        "default_dependencies": {"pos": vectors, "depparse": vectors},
    }
    write_json(Path(folder, "resources.json"), {"hr": croatian})
