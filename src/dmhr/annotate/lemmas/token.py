"""The four columns of a token that decide its word."""

import re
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
        return self.xpos if _MSD.fullmatch(self.xpos) else msd_of(self.upos)

    def with_lemma(self, lemma: str, msd: str | None = None) -> "Token":
        if msd is None:
            return Token(self.form, lemma, self.upos, self.xpos)
        return Token(self.form, lemma, upos_of(msd), msd)
