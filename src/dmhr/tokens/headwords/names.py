"""Which tokens are names, and how each name is spelled.

A capital inside a sentence marks a name, but also respect (*Vlada*) and titles (*Zakon o radu*).
At the start of a sentence it shows nothing. The tagger's `Np` helps and is often wrong, so a
token is judged by its own capital and tag together with those of its word in the whole corpus.
"""

from enum import IntEnum
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from dmhr.tokens.headwords.batch import Batch


class Naming(IntEnum):
    """Which of a word's tokens are names. Each includes those before it."""

    NEVER = 0  # *Vlada* is *vlada*
    INSIDE = 1  # those with a capital inside a sentence: *Mir*
    TAGGED = 2  # also those at its start that are tagged as names: *Rijeka*
    CAPITALISED = 3  # all with a capital: *Most*, where the party is far commoner than the bridge
    ALWAYS = 4  # also the few in lower case: *zagreb*


class NameCues(NamedTuple):
    """Either the rows of the tokens that show each cue, or their count for each word."""

    lower: np.ndarray
    lower_tagged: np.ndarray  # as a name
    inside: np.ndarray  # with a capital that its place does not explain
    inside_tagged: np.ndarray
    inside_acronym: np.ndarray  # *PDV*, *pH*
    inside_described: np.ndarray  # after an adjective or a determiner
    inside_determined: np.ndarray  # after a determiner
    opening: np.ndarray  # with a capital that its place explains
    opening_tagged: np.ndarray


class NameSigns(NamedTuple):
    """An item for each token."""

    least_naming: np.ndarray  # that its word needs for it to be a name
    opens_plainly: np.ndarray  # it has one capital, which its place explains


_NO_NAME = Naming.ALWAYS + 1  # the least naming of a token that cannot be one
ANY_CAPITAL = r".*\p{Lu}.*"
UNUSUAL_CAPITALS = r".+\p{Lu}.*"  # one that is not the first letter
# A word that is in lower case less often than this, beside its capitals inside sentences, is a
# name whatever its tags say. Up to the second share it is, if they too are tagged as names.
_SLIPS, _SLIPS_IF_TAGGED = 0.005, 0.08
_LEAST_UNTAGGED = 5  # a few capitals without the tag are more often a title's
_TAGGED_SHARE = 0.5  # of the capitals inside sentences, for a word that is also a common one
_TAGGED_SHARE_IF_RARELY_LOWER = 0.25
# *Ova Vlada* and *Hrvatski Sabor* are still common nouns. Names seldom have such words before them.
_DESCRIBED_SHARE, _DETERMINED_SHARE = 0.15, 0.03
_LEAST_DETERMINED = 2
# At a sentence's start the tag decides, unless one of the two words is so many times commoner.
_FAR_COMMONER = 15
# A name that has one capital in this share of its tokens is printed so. Less will do if it is a
# common word too, since the capitals of *MOST* are then for show.
_PLAIN_SHARE, _PLAIN_SHARE_IF_COMMON_WORD = 0.3, 0.02
_COMMON_WORD_SHARE = 0.1
# A sentence is in capitals if more than this share of its words is, and at least two are.
_IN_CAPITALS_SHARE = 0.5


def cues_and_signs(batch: Batch) -> tuple[NameCues, NameSigns]:
    is_possessive = batch.pos("A") & batch.word_matches("(ov|ev|in)_A$")
    may_be_name = batch.pos("NXY") | is_possessive | batch.tag("Mr")
    has_capital = batch.form(ANY_CAPITAL)
    has_unusual_capitals = batch.form(UNUSUAL_CAPITALS)
    lower = np.flatnonzero(may_be_name & ~has_capital)
    capitalised = np.flatnonzero(may_be_name & has_capital)
    opens_text = _opens_text(batch, capitalised) & ~has_unusual_capitals[capitalised]
    is_opening = opens_text | _in_capitals(batch)[batch.sentence[capitalised]]
    opening, inside = capitalised[is_opening], capitalised[~is_opening]

    tagged = batch.tag("Np|As")
    has_no_such_tag = batch.pos("XYM")  # foreign words, abbreviations and Roman numerals
    before = batch.previous[inside]
    determined = batch.tag("P[dsi]|Px.[mfn]")[before]
    cues = NameCues(
        lower=lower,
        lower_tagged=lower[batch.tag("Np")[lower]],
        inside=inside,
        inside_tagged=inside[(tagged | has_no_such_tag)[inside]],
        inside_acronym=inside[has_unusual_capitals[inside]],
        inside_described=inside[determined | batch.pos("A")[before]],
        inside_determined=inside[determined],
        opening=opening,
        opening_tagged=opening[tagged[opening]],
    )
    return cues, _signs(cues, has_unusual_capitals[: batch.none])


def _signs(cues: NameCues, has_unusual_capitals: np.ndarray) -> NameSigns:
    least_naming = np.full(len(has_unusual_capitals), _NO_NAME, np.uint8)
    least_naming[cues.lower] = Naming.ALWAYS
    least_naming[cues.opening] = Naming.CAPITALISED
    least_naming[cues.opening_tagged] = Naming.TAGGED
    least_naming[cues.inside] = Naming.INSIDE
    is_opening = np.zeros(len(has_unusual_capitals), bool)
    is_opening[cues.opening] = True
    return NameSigns(least_naming, is_opening & ~has_unusual_capitals)


def _opens_text(batch: Batch, rows: np.ndarray) -> np.ndarray:
    """Whether each is the first word of a sentence, a quotation or a numbered item."""
    is_word = batch.form(r".*\pL.*")
    is_first_word = batch.nearest_before(rows, is_word, batch.sentence) == batch.none
    follows_mark = (batch.pos("Z") & ~batch.short_form("[,;(/]"))[batch.previous[rows]]
    return is_first_word | follows_mark


def _in_capitals(batch: Batch) -> np.ndarray:
    """Whether each sentence is mostly in capitals, as a heading is."""
    in_capitals = batch.form(r"\p{Lu}{2,}")
    is_word = batch.form(r".*\pL\pL.*")
    sentences = batch.sentence[-1] + 1
    words = np.bincount(batch.sentence[is_word], minlength=sentences)
    capitals = np.bincount(batch.sentence[in_capitals], minlength=sentences)
    return (capitals > _IN_CAPITALS_SHARE * words) & (capitals > 1)


def naming(counts: NameCues) -> np.ndarray:
    """Each word's `Naming`, from its counts in the whole corpus."""
    inside, lower = counts.inside, counts.lower
    rarely_lower = lower <= _SLIPS_IF_TAGGED * inside
    needed_share = np.where(rarely_lower, _TAGGED_SHARE_IF_RARELY_LOWER, _TAGGED_SHARE)
    is_tagged = counts.inside_tagged >= needed_share * inside
    never_lower = lower <= _SLIPS * inside
    is_acronym = counts.inside_acronym > np.maximum(inside / 2, lower)
    needs_no_tag = is_acronym | (never_lower & (inside >= _LEAST_UNTAGGED))
    is_name = (inside > 0) & (needs_no_tag | (is_tagged & (rarely_lower | ~_is_described(counts))))
    # Some names only ever open a sentence.
    only_opens = (inside + lower == 0) & (counts.opening_tagged >= _TAGGED_SHARE * counts.opening)

    lower_are_slips = never_lower | (rarely_lower & (counts.lower_tagged >= _TAGGED_SHARE * lower))
    verdicts = {
        Naming.ALWAYS: only_opens | (is_name & lower_are_slips),
        Naming.CAPITALISED: is_name & (inside >= _FAR_COMMONER * lower),
        Naming.TAGGED: is_name & (lower < _FAR_COMMONER * inside),
        Naming.INSIDE: is_name,
    }
    return np.select(list(verdicts.values()), list(verdicts), Naming.NEVER)


def _is_described(counts: NameCues) -> np.ndarray:
    least_determined = np.maximum(_DETERMINED_SHARE * counts.inside, _LEAST_DETERMINED)
    described = counts.inside_described >= _DESCRIBED_SHARE * counts.inside
    return described & (counts.inside_determined >= least_determined)


def has_unusual_capitals(counts: NameCues) -> np.ndarray:
    """Whether each word's name is printed like *HDZ* or *BiH*, and not with one capital."""
    plain = counts.inside - counts.inside_acronym
    is_common_word_too = counts.lower >= _COMMON_WORD_SHARE * counts.inside
    most_plain = np.where(is_common_word_too, _PLAIN_SHARE_IF_COMMON_WORD, _PLAIN_SHARE)
    return plain < most_plain * counts.inside


def spelled_like(lemma: str, form: str) -> str:
    """The lemma with the capitals of one of its forms: `hdz` and *HDZ-a* give `HDZ`."""
    shared = len(commonprefix([lemma, form.lower()]))
    spelling = form[:shared] + lemma[shared:]
    if form.isupper():
        return lemma.upper()
    is_sound = spelling != lemma and spelling.lower() == lemma
    return spelling if is_sound else capitalised(lemma)


def capitalised(lemma: str) -> str:
    return lemma[0].upper() + lemma[1:]
