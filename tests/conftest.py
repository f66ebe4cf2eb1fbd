import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def shared():
    """The folder of real data, with `mirror/` and `formats/` in it."""
    folder = Path(os.environ.get("DMHR_TEST_DATA", ROOT.parent / "shared"))
    if not (folder / "mirror").is_dir():
        pytest.skip("needs the real data: set DMHR_TEST_DATA")
    return folder


@pytest.fixture(scope="session")
def mirrored(shared):
    """Finds a mirrored file by the end of its path."""

    def find(ending):
        (path,) = (shared / "mirror").glob(f"**/{ending}")
        return path

    return find
