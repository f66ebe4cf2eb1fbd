"""Distributional semantics of Croatian. `dmhr.Experiment` opens a finished run."""

import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dmhr.api.experiment import Experiment

__all__ = ["Experiment"]

# Said here, before any module fails on a library that Windows lacks.
if sys.platform == "win32":
    sys.exit(
        "On Windows, dmhr runs inside WSL, the Linux that comes with Windows. "
        "Run `wsl --install` in PowerShell, and install dmhr in its Linux terminal."
    )


def __getattr__(name: str) -> Any:
    # Every job imports this package, and CLASSLA's environment has none of what look-ups need.
    if name == "Experiment":
        from dmhr.api.experiment import Experiment

        return Experiment
    raise AttributeError(name)
