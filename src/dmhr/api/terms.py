"""The multiword terms of a corpus or a part, and the head by which a phrase has a sketch."""

from collections.abc import Sequence

import pandas as pd

from dmhr.api.plain import Translation, is_search, translate
from dmhr.api.run import Run
from dmhr.api.searches import Texts
from dmhr.api.words import Resolver
from dmhr.errors import InputError
from dmhr.index.documents.conditions import REST
from dmhr.index.parts import Subcorpus
from dmhr.index.phrase import PhraseHead
from dmhr.index.query.hits import Hits, QueryHits
from dmhr.index.query.parser import parse
from dmhr.index.terms.ranking import Searched, rank_terms


def terms(run: Run, where: Texts, against: Texts | Run, top: int | None) -> pd.DataFrame:
    """Against another part or experiment. By default a part is against the rest, if any."""
    conditions = _listed(where)
    focus = _searched(run, conditions)
    reference, reference_name = None, ""
    if isinstance(against, Run):
        reference, reference_name = _searched(against, []), against.folder.name
    elif against:
        reference, reference_name = _searched(run, _listed(against)), ", ".join(_listed(against))
    elif focus.tokens < len(run.index.token):
        reference, reference_name = _searched(run, [*conditions, REST]), "the rest"
    table = pd.DataFrame(rank_terms(focus, reference, top), columns=["term", "count", "score"])
    notes = [focus.part.note if focus.part else "", run.index.left_out_note]
    table.attrs = {
        "of": ", ".join(conditions) or run.folder.name,
        "against": reference_name,
        "notes": list(filter(None, notes)),
    }
    return table


def is_phrase(words: Resolver, text: str) -> bool:
    """Several words, or a search, and not one word such as `bojati se` or `Novi Sad`."""
    may_be_phrase = is_search(text) or len(text.split()) > 1
    return may_be_phrase and not words.search.readings(text)


def phrase_head(
    run: Run, words: Resolver, text: str, part: Subcorpus | None
) -> tuple[Translation, PhraseHead]:
    search = translate(words, text)
    hits = _hits(run, search, part)
    if not hits.count():
        raise InputError(f"`{text}` has no lines in this text, and so no sketch")
    return search, PhraseHead(hits)


def _searched(run: Run, conditions: Sequence[str]) -> Searched:
    part, words = run.index.part(conditions), Resolver(run)

    def count_lines(phrase: str) -> int:
        return _hits(run, translate(words, phrase), part).count()

    return Searched(run.index, part, count_lines)


def _hits(run: Run, search: Translation, part: Subcorpus | None) -> Hits:
    return QueryHits(run.index, parse(search.cql), part)


def _listed(texts: Texts) -> list[str]:
    return [text for text in ([texts] if isinstance(texts, str) else texts or []) if text]
