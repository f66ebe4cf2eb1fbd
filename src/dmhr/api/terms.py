"""The multiword terms of a corpus or a part, and the head by which a phrase has a sketch."""

from functools import lru_cache

import pandas as pd

from dmhr.api.plain import Translation, is_search, translate
from dmhr.api.run import Run
from dmhr.api.searches import Texts, listed
from dmhr.api.words import Resolver
from dmhr.errors import InputError
from dmhr.index.documents.conditions import REST
from dmhr.index.parts import Subcorpus
from dmhr.index.phrase import PhraseHead
from dmhr.index.query.hits import Hits, QueryHits
from dmhr.index.query.limits import MOST_SPANS
from dmhr.index.query.parser import parse
from dmhr.index.terms.ranking import Searched, rank_terms

_CACHED_TEXTS = 4  # the phrases of one take up to about 100 MB


class Terms:
    """Keeps what it has counted in the last few texts, for a list's next page or its download."""

    def __init__(self, run: Run, words: Resolver) -> None:
        self._run, self._words = run, words
        self._searched = lru_cache(_CACHED_TEXTS)(self._open)

    def table(self, where: Texts, against: "Texts | Terms", top: int | None) -> pd.DataFrame:
        """Against another part or experiment. By default a part is against the rest, if any."""
        index, conditions = self._run.index, list(filter(None, listed(where)))
        focus = self._searched(*conditions)
        reference, reference_name = None, ""
        if isinstance(against, Terms):
            reference, reference_name = against._searched(), against._run.folder.name
        elif against:
            reference, reference_name = self._searched(*listed(against)), ", ".join(listed(against))
        elif focus.tokens < len(index.token):
            reference, reference_name = self._searched(*conditions, REST), "the rest"
        table = pd.DataFrame(rank_terms(focus, reference, top), columns=["term", "count", "score"])
        notes = [focus.part.note if focus.part else "", index.left_out_note]
        table.attrs = {
            "of": ", ".join(conditions) or self._run.folder.name,
            "against": reference_name,
            "notes": list(filter(None, notes)),
        }
        return table

    def _open(self, *conditions: str) -> Searched:
        part = self._run.index.part(conditions)

        def count_lines(phrase: str) -> int:
            return _hits(self._run, translate(self._words, phrase), part).count()

        return Searched(self._run.index, part, count_lines)


def is_phrase(words: Resolver, text: str) -> bool:
    """Several words, or a search, and not one word such as `bojati se` or `Novi Sad`."""
    may_be_phrase = is_search(text) or len(text.split()) > 1
    return may_be_phrase and not words.search.readings(text)


def phrase_head(
    run: Run, words: Resolver, text: str, part: Subcorpus | None
) -> tuple[Translation, PhraseHead]:
    search = translate(words, text)
    spans, total = _hits(run, search, part).first(MOST_SPANS + 1)  # more stop it at the limit
    if not total:
        raise InputError(f"`{text}` has no lines in this text, and so no sketch")
    return search, PhraseHead(run.index, spans)


def _hits(run: Run, search: Translation, part: Subcorpus | None) -> Hits:
    return QueryHits(run.index, parse(search.cql), part)
