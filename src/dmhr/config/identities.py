"""For each file that the settings name, a value that changes exactly when its content does."""

from pathlib import Path
from typing import Any

from dmhr.config.code import code_digest
from dmhr.config.fingerprints import FileHashes, digest
from dmhr.config.home import CACHE, HOME
from dmhr.config.specs import Download, FileSpec, Generated, Local


class Identities:
    def __init__(self, settings: dict[str, Any]) -> None:
        self._settings = settings
        self.hashes = FileHashes(Path(CACHE, "file-hashes.json"))

    def of(self, spec: FileSpec | None) -> str | None:
        match spec:
            case Local():
                return self.hashes.of(spec.path)
            case Download():
                return spec.sha256
            case Generated():
                code = code_digest(HOME / "workflow" / "scripts" / "sample.py")
                return digest(
                    [spec.generated, code, self._settings["seed"], self._settings["sample"]]
                )
        return None
