"""The four columns of a token that decide its word."""

import re
from functools import cache
from typing import NamedTuple

from dmhr.annotate.msd import msd_of, upos_of

_MSD = re.compile(r"[NVARPSCMQIYXZ][a-z0-9-]*")


class Token(NamedTuple):
    form: str
    lemma: str
    upos: str
    xpos: str

    @property
    def msd(self) -> str:
        """Its MULTEXT-East tag, or as much of one as its universal tag gives."""
        return _msd(self.upos, self.xpos)

    def with_lemma(self, lemma: str, msd: str | None = None) -> "Token":
        if msd is None:
            return Token(self.form, lemma, self.upos, self.xpos)
        return Token(self.form, lemma, upos_of(msd), msd)


@cache
def _msd(upos: str, xpos: str) -> str:
    return xpos if _MSD.fullmatch(xpos) else msd_of(upos)
