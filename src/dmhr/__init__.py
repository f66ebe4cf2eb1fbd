"""Distributional semantics of Croatian. `dmhr.Experiment` opens a finished run."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dmhr.api.experiment import Experiment

__all__ = ["Experiment"]


def __getattr__(name: str) -> Any:
    # Every job imports this package, and CLASSLA's environment has none of what look-ups need.
    if name == "Experiment":
        from dmhr.api.experiment import Experiment

        return Experiment
    raise AttributeError(name)
