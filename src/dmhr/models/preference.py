"""Which of the built models answers look-ups and makes the thesaurus."""

from collections.abc import Callable
from pathlib import Path

from dmhr.core.storage import skip_reason

# By accuracy on the dev questions of `open`.
BEST_FIRST = ["HYBRID", "LABSE", "SPACY", "BEST", "FASTTEXT", "SGNS", "BOW-LMI", "DM", "LSA500P"]
_NEVER_SKIPPED = ("BEST", "FASTTEXT", "SGNS")


def contenders(names: list[str]) -> list[str]:
    """Those that may turn out the best built one, or the best dense one."""
    ranked = [name for name in BEST_FIRST if name in names] or [n for n in names if n != "FREQ"]
    sure = [place for place, name in enumerate(ranked) if name in _NEVER_SKIPPED]
    return ranked[: sure[0] + 1] if sure else ranked


def by_preference(names: list[str]) -> list[str]:
    return list(dict.fromkeys([*(name for name in BEST_FIRST if name in names), *names]))


def best_built(
    names: list[str], folder_of: Callable[[str], Path], dense: bool = False
) -> str | None:
    """None if there is no such model of meaning."""
    # Not at the top, since planning a run needs only the order.
    from dmhr.models.model import Model

    for name in by_preference([name for name in names if name != "FREQ"]):
        if not skip_reason(folder_of(name)):
            model = Model.load(folder_of(name))
            if model.similarity != "frequency" and (model.is_dense or not dense):
                return name
    return None
