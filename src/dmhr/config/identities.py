"""For each file that the settings name, a value that changes exactly when its content does."""

from dmhr.config.code import code_digest
from dmhr.config.fingerprints import FileHashes, digest
from dmhr.config.home import FILE_HASHES, HOME
from dmhr.config.settings import Settings
from dmhr.config.specs import Download, FileSpec, Generated, Local

_GENERATOR = HOME / "workflow" / "scripts" / "sample.py"


class Identities:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.hashes = FileHashes(FILE_HASHES)

    def of(self, spec: FileSpec | None) -> str | None:
        match spec:
            case Local():
                return self.hashes.of(spec.path)
            case Download():
                return spec.sha256
            case Generated():
                seed, sample = self._settings.seed, self._settings.sample
                return digest([spec.generated, code_digest(_GENERATOR), seed, sample])
        return None
