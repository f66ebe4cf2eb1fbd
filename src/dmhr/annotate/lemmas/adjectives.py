"""Which adjectives have only the definite form, and so end in -i in a dictionary.

An adjective of quality has both forms (`važan`, `važni`), and degrees. One of relation has neither
(`kamatni`), yet hrLex and the treebanks give many an indefinite lemma that nobody writes
(`kamatan`). The lexicon gives the odds between the two kinds, and the corpus then moves them.
"""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

from dmhr.annotate.lemmas.grammar import INFINITIVE_ENDINGS, data_rows
from dmhr.annotate.lemmas.lexicon import Lexicon, ends_with

# The log odds that an adjective names a quality, by the first of these that holds.
_NEGATED_OR_EXCESSIVE = 2.0  # `nezgodan`, `prekrasan`, `bezbrojan`
_RELATIONAL_ENDING_AND_NOUN = 1.0  # `formalan`, which has `formalnost`
_RELATIONAL_ENDING = -2.0  # `parlamentaran`, `glazben`, `dvodnevan`
_HAS_NOUN = 3.0  # `važan`, which has `važnost`
_HAS_DEGREES = 2.5  # or an ending such as that of `arogantan`
_HAS_NEITHER = -2.0
# The usual share of tokens that are the indefinite nominative or a degree, for each kind.
_SHARE_IN_QUALITIES, _SHARE_IN_RELATIONS = 0.08, 0.002

_OF_RELATION = re.compile(r"(al|ar|tor)an$|(b|[tk]v)en$|ć$|^(jedno|dvo|tro|četvero|više).{5}")
_OF_QUALITY = re.compile(r"([ae]nt|bil|[^v]oz)an$")
_PREFIXED = re.compile(r"ne(?!ur|o[kl])|pre(?![dkt]|hr|fer)|be[sz]")
# The lemmas that may be wrong, and those of them that have no fleeting a.
DOUBTFUL_ENDINGS = ("an", "en", "uć", "eć")
_SUFFIXED = re.compile(r"..((b|[tk]v)en|juć|eć)$")
# All that `Adjectives` asks of the lexicon.
ENTRIES_NEEDED = ends_with("lemma", DOUBTFUL_ENDINGS) | ends_with("form", ("anih", "ost"))


@dataclass
class AdjectiveUses:
    """What the corpus has of one adjective."""

    tokens: int = 0
    as_quality: int = 0  # in the indefinite nominative, the comparative or the superlative
    short_stems: set[str] = field(default_factory=set)  # its forms' stems without a fleeting a


class Adjectives:
    """Forms and lemmas are in lower case."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._usage: dict[str, AdjectiveUses] = defaultdict(AdjectiveUses)
        self._seen_with_long_stem: set[str] = set()

    def count(self, form: str, lemma: str, occurrences: int) -> None:
        if not lemma.endswith(DOUBTFUL_ENDINGS):
            return
        if lemma.endswith("an") and form.startswith(lemma):
            if form != lemma:
                self._seen_with_long_stem.add(lemma)
            if form != lemma or self._is_a_verbs_participle(lemma):
                return
        usage = self._usage[lemma]
        usage.tokens += occurrences
        if form == lemma or form.startswith("naj") or "nij" in form[len(lemma) - 3 :]:
            usage.as_quality += occurrences
        usage.short_stems.update(stem for stem in _short_stems(lemma) if form.startswith(stem))

    def definite_forms(self) -> dict[str, str]:
        """The dictionary form of each lemma that has no indefinite one."""
        # Text that was not counted has the lexicon's adjectives too.
        in_lexicon = [lemma for lemma in self._lexicon.lemmas() if lemma.endswith(DOUBTFUL_ENDINGS)]
        lemmas = sorted({*self._usage, *in_lexicon, *_listed()})
        spellings = {lemma: self._spelling(lemma) for lemma in lemmas if lemma.islower()}
        return {lemma: spelling for lemma, spelling in spellings.items() if spelling != lemma}

    def is_participle_too(self, lemma: str) -> bool:
        """Whether another word has this lemma, and keeps the a that this one's forms drop."""
        if self._short_stem(lemma) is None:
            return False
        return lemma in self._seen_with_long_stem or self._is_a_verbs_participle(lemma)

    def _is_a_verbs_participle(self, lemma: str) -> bool:
        return self._lexicon.table.get(f"{lemma}ih", "").endswith(INFINITIVE_ENDINGS)

    def _spelling(self, lemma: str) -> str:
        stem = lemma if _SUFFIXED.search(lemma) else self._short_stem(lemma)
        if lemma in _listed():
            return _listed()[lemma] or f"{stem or lemma}i"
        if stem is None:
            return lemma
        odds = self._lexicons_odds(lemma, stem) + _corpus_odds(
            self._usage.get(lemma, AdjectiveUses())
        )
        return lemma if odds >= 0 else f"{stem}i"

    def _short_stem(self, lemma: str) -> str | None:
        """The stem without its fleeting a, if the lexicon or the corpus has such a stem."""
        seen = self._usage.get(lemma, AdjectiveUses()).short_stems
        forms = self._lexicon.forms_of(lemma)
        stems = _short_stems(lemma)
        in_lexicon = [stem for stem in stems if f"{stem}ih" in forms]
        return next(iter(in_lexicon + [stem for stem in stems if stem in seen]), None)

    def _lexicons_odds(self, lemma: str, stem: str) -> float:
        has_noun = f"{stem}ost" in self._lexicon.table
        if _PREFIXED.match(lemma):
            return _NEGATED_OR_EXCESSIVE
        if _OF_RELATION.search(lemma):
            return _RELATIONAL_ENDING_AND_NOUN if has_noun else _RELATIONAL_ENDING
        if has_noun:
            return _HAS_NOUN
        has_degrees = any(form.startswith("naj") for form in self._lexicon.forms_of(lemma))
        return _HAS_DEGREES if has_degrees or _OF_QUALITY.search(lemma) else _HAS_NEITHER


def definite_spellings(lemma: str) -> list[str]:
    """How an adjective with this indefinite lemma may be spelt with -i."""
    regular = [f"{stem}i" for stem in [lemma] + _short_stems(lemma)]
    listed = _listed().get(lemma)
    return regular + [listed] if listed else regular


def _short_stems(lemma: str) -> list[str]:
    """`važn` for `važan`; `mjestn` and `mjesn` for `mjestan`."""
    if not lemma.endswith("an"):
        return []
    base = lemma.removesuffix("an")
    return [f"{base}n", f"{base[:-1]}n"] if base.endswith(("st", "zd")) else [f"{base}n"]


def _corpus_odds(usage: AdjectiveUses) -> float:
    return _log_chance(usage, _SHARE_IN_QUALITIES) - _log_chance(usage, _SHARE_IN_RELATIONS)


def _log_chance(usage: AdjectiveUses, usual_share: float) -> float:
    """Words differ widely in their shares, so the count is taken to be geometric."""
    if not usage.tokens:
        return 0.0
    expected = usage.tokens * usual_share
    return usage.as_quality * math.log(expected) - (usage.as_quality + 1) * math.log1p(expected)


@cache
def _listed() -> dict[str, str]:
    """The spelling of each listed adjective; empty where it is the stem with -i."""
    spellings = {}
    for kind, *entries in data_rows("adjectives.txt"):
        for entry in entries:
            lemma, _, definite = entry.partition("=")
            spellings[lemma] = definite if kind == "definite" else lemma
    return spellings
