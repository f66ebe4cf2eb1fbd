"""Where the workflow's files are: in the checkout, or beside the installed package."""

from pathlib import Path

_ABOVE_PACKAGE = Path(__file__).resolve().parents[2]
_IN_CHECKOUT = _ABOVE_PACKAGE.name == "src"
HOME = _ABOVE_PACKAGE.parent if _IN_CHECKOUT else _ABOVE_PACKAGE / "dmhr_workflow"
PRESETS = HOME / "workflow" / "experiments"
# Downloads, trained annotators and parsed blocks, shared by the experiments of a folder.
CACHE = "cache"
FILE_HASHES = Path(CACHE, "file-hashes.json")
