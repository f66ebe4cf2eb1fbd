"""The Collaborative Interlingual Index, which gives each concept one id in all wordnets."""

from functools import cached_property
from pathlib import Path

from dmhr.core.files import StrPath
from dmhr.dictionary.entries import ILI_ID, SYNSET_ID, plain_id
from dmhr.errors import InputError


class IliMap:
    """Between the index and the synsets of Princeton WordNet 3.0, whose ids OMW's format uses."""

    def __init__(self, ili_by_synset: dict[str, str] | None = None) -> None:
        self.ili_by_synset = ili_by_synset or {}

    @classmethod
    def read(cls, path: StrPath) -> "IliMap":
        """From lines such as `i46360<tab>02084071-n`."""
        ili_by_synset = {}
        for number, line in enumerate(Path(path).read_text("utf-8").splitlines(), 1):
            ili, _, synset = line.partition("\t")
            if not (ILI_ID.fullmatch(ili) and SYNSET_ID.fullmatch(synset)):
                raise InputError(f"{path}, line {number}: expected an ILI, a tab and a synset")
            ili_by_synset[plain_id(synset)] = ili
        return cls(ili_by_synset)

    @cached_property
    def synset_by_ili(self) -> dict[str, str]:
        return {ili: synset for synset, ili in self.ili_by_synset.items()}
