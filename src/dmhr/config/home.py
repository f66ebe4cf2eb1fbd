"""Where the workflow's files are: in the checkout, or beside the installed package."""

from pathlib import Path

_BESIDE = Path(__file__).resolve().parents[2]
HOME = _BESIDE.parent if _BESIDE.name == "src" else _BESIDE / "dmhr_workflow"
PRESETS = HOME / "workflow" / "experiments"
# Downloads, trained annotators and parsed blocks, shared by the experiments of a folder.
CACHE = "cache"
