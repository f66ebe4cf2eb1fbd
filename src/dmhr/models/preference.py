"""Which of the built models answers look-ups and makes the thesaurus."""

from collections.abc import Callable
from pathlib import Path

from dmhr.core.storage import skip_reason

# By accuracy on the dev questions of `open`.
BEST_FIRST = [
    "HYBRID",
    "LABSE",
    "HYBRID-LIGHT",
    "SPACY",
    "BEST",
    "FASTTEXT",
    "SGNS",
    "BOW-LMI",
    "DM",
    "LSA500P",
]
# These are dense and always built, so no model after one of them is ever chosen.
_NEVER_SKIPPED = ("BEST", "FASTTEXT", "SGNS")


def contenders(names: list[str]) -> list[str]:
    """The models that may turn out the best built one, or the best dense one."""
    ranked = [name for name in BEST_FIRST if name in names]
    if not ranked:
        return [name for name in names if name != "FREQ"]
    for place, name in enumerate(ranked):
        if name in _NEVER_SKIPPED:
            return ranked[: place + 1]
    return ranked


def by_preference(names: list[str]) -> list[str]:
    """The ranked models, best first, and then the others in the order given."""
    ranked = [name for name in BEST_FIRST if name in names]
    return list(dict.fromkeys(ranked + names))


def best_built(
    names: list[str], folder_of: Callable[[str], Path], dense: bool = False
) -> str | None:
    """The preferred model of meaning that was built, a dense one if asked. None without one."""
    # Not at the top, since planning a run needs only the order.
    from dmhr.models.model import Model

    for name in by_preference([name for name in names if name != "FREQ"]):
        if not skip_reason(folder_of(name)):
            model = Model.load(folder_of(name))
            if model.similarity != "frequency" and (model.is_dense or not dense):
                return name
    return None
