"""Synthetic sentences in any number, for measuring how the workflow scales.

Sentences follow a few tree shapes, filled with invented words. The vocabulary is Zipfian and
has no end, so it grows with the corpus. A word's concept depends on its head's concept or on
the document's topic; a planted pair of synonyms is two spellings of one concept.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

TOPICS = 2000
POS = "NAVR"
# By part of speech. Ranks follow (rank + shift) ** -1.6, so that types grow as tokens ** 0.6 or so.
_SHIFTS = np.array([60, 30, 20, 5])
_TAIL = 0.6
# The concepts below these ranks have two words each.
_PLANTED = np.array([3000, 1200, 1000, 0])
_SECOND_SPELLING_SHARE = 0.35
_ONSETS = [*"bcčćdđfghjklmnprsštvzž", "br", "kl", "st"]
# No "e": by chance it would spell the Serbian forms that the filters look for.
_SYLLABLES = pa.array([onset + vowel for onset in _ONSETS for vowel in "aiou"])
LEMMA_ENDINGS = pa.array(["k", "v", "ti", "ce"])

# A token is "form/lemma/MSD/head/label". An invented word has no lemma, and an ending for form.
_SHAPES = (
    "vi//Agpmsn/2/Atr k//Ncmsn/5/Sb je/biti/Var3s/5/Aux ce//Rgp/5/Adv o//Vmp-sm/0/Pred "
    "vi//Agpmsan/7/Atr k//Ncmsan/5/Obj ka//Ncmsg/7/Atr u/u/Sl/12/Prep vom//Agpmsl/11/Atr "
    "ku//Ncmsl/9/Adv i/i/Cc/5/Co na/na/Sl/12/Prep ku//Ncmsl/13/Adv ././Z/0/Punc",
    "k//Ncmsn/4/Sb iz/iz/Sg/1/Prep ka//Ncmsg/2/Atr je//Vmr3s/0/Pred da/da/Cs/4/Sub "
    "će/htjeti/Var3s/9/Aux vi//Agpmpn/8/Atr ci//Ncmpn/9/Sb ti//Vmn/5/Pred ke//Ncmpa/11/Obj "
    "i/i/Cc/9/Co ve//Agpmpa/13/Atr ke//Ncmpa/11/Obj za/za/Sa/9/Prep k//Ncmsan/14/Obj "
    "././Z/0/Punc",
    "vi//Agpmsn/2/Atr k//Ncmsn/5/Sb vog//Agpmsg/4/Atr ka//Ncmsg/2/Atr je/biti/Var3s/0/Pred "
    "ce//Rgp/7/Adv v//Agpmsn/5/Pnom ,/,/Z/9/Punc što/što/Pi3n-n/5/Sub se/sebe/Px--sa/11/Aux "
    "je//Vmr3s/9/Pred od/od/Sg/11/Prep ka//Ncmsg/12/Adv ././Z/0/Punc",
    "ci//Ncmpn/3/Sb ne/ne/Qz/3/Aux ju//Vmr3p/0/Pred ti//Vmn/3/Atv ve//Agpmpa/6/Atr "
    "ke//Ncmpa/4/Obj s/s/Si/6/Prep kom//Ncmsi/7/Atr ,/,/Z/10/Punc koji/koji/Pi-msn/8/Sub "
    "je//Vmr3s/10/Pred k//Ncmsan/11/Obj o/o/Sl/12/Prep vom//Agpmsl/15/Atr ku//Ncmsl/13/Atr "
    "././Z/0/Punc",
    "diljem/diljem/Rgp/4/Prep ka//Ncmsg/1/Adv su/biti/Var3p/4/Aux li//Vmp-pm/0/Pred "
    "vi//Agpmpn/6/Atr ci//Ncmpn/7/Sb i/i/Cc/4/Co ci//Ncmpn/7/Sb ka//Ncmpg/8/Atr "
    "././Z/0/Punc",
)
_SHAPE_SHARES = (0.3, 0.25, 0.2, 0.22, 0.03)
_SHAPE_SIZES = np.array([len(shape.split()) for shape in _SHAPES])
_FIRST_SLOTS = np.cumsum(_SHAPE_SIZES) - _SHAPE_SIZES
_NEW_PARAGRAPH_SHARE = 0.29
_DOCUMENT_SENTENCES = (8, 25)
# A concept is a favourite of the topic, a favourite of its head, or else drawn freely.
_TOPICAL_BELOW, _HEADED_ABOVE = 0.3, 0.65
_FAVOURITES = 200
_HIGHEST_RANK = 1e11

# The largest unit that a token opens.
NOTHING, SENTENCE, PARAGRAPH, DOCUMENT = range(4)


class Slot(NamedTuple):
    """A token of one of the shapes."""

    position: int
    form: str
    lemma: str
    tag: str
    head: int
    label: str


def _slots(shape: str) -> list[Slot]:
    slots = []
    for position, token in enumerate(shape.split(), 1):
        form, lemma, tag, head, label = token.split("/")
        slots.append(Slot(position, form, lemma, tag, int(head), label))
    return slots


SLOTS = [slot for shape in _SHAPES for slot in _slots(shape)]


class GeneratedText(NamedTuple):
    """By token: its slot, its stem (empty for a real word), and the unit that it opens."""

    slot: np.ndarray
    stem: pa.Array
    opens: np.ndarray


def random_text(rng: np.random.Generator, tokens: int) -> GeneratedText:
    """Whole sentences, up to the first that reaches `tokens`."""
    shapes = rng.choice(len(_SHAPES), tokens // _SHAPE_SIZES.min() + 1, p=_SHAPE_SHARES)
    shapes = shapes[: np.searchsorted(np.cumsum(_SHAPE_SIZES[shapes]), tokens) + 1]
    lengths = _SHAPE_SIZES[shapes]
    starts = np.cumsum(lengths) - lengths
    slot = np.arange(lengths.sum()) + np.repeat(_FIRST_SLOTS[shapes] - starts, lengths)

    opens = np.full(len(slot), NOTHING, np.int8)
    opens[starts] = np.where(rng.random(len(starts)) < _NEW_PARAGRAPH_SHARE, PARAGRAPH, SENTENCE)
    first_sentences = np.r_[0, np.cumsum(rng.integers(*_DOCUMENT_SENTENCES, len(starts)))]
    opens[starts[first_sentences[first_sentences < len(starts)]]] = DOCUMENT
    document_of_sentence = np.cumsum(opens == DOCUMENT)[starts]
    topics = rng.integers(TOPICS, size=len(first_sentences))[document_of_sentence]

    concept = np.zeros(len(slot), np.int64)
    for number, shape in enumerate(_SHAPES):
        its_starts, its_topics = starts[shapes == number], topics[shapes == number]
        for word, above in _top_down(_slots(shape)):
            heads = concept[its_starts + above.position - 1] if above else None
            concept[its_starts + word.position - 1] = _concepts(rng, word.tag[0], its_topics, heads)
    return GeneratedText(slot, _spelled(rng, slot, concept), opens)


def _spelled(rng: np.random.Generator, slot: np.ndarray, concept: np.ndarray) -> pa.Array:
    """Each token's stem. Concept c is spelled as word 2c, or if it is planted also as 2c + 1."""
    pos = np.array([-1 if each.lemma else POS.index(each.tag[0]) for each in SLOTS])[slot]
    is_second = (concept < _PLANTED[pos]) & (rng.random(len(slot)) < _SECOND_SPELLING_SHARE)
    word = np.where(is_second, 2 * concept + 1, 2 * concept)
    coded = pa.array(word * len(POS) + pos, mask=pos < 0).dictionary_encode()
    return _stems(coded.dictionary.to_numpy()).take(coded.indices).fill_null("")


def _top_down(slots: list[Slot]) -> list[tuple[Slot, Slot | None]]:
    """The invented words, heads first, each with the nearest invented word above it."""

    def ancestors(slot: Slot) -> list[Slot]:
        return [slots[slot.head - 1], *ancestors(slots[slot.head - 1])] if slot.head else []

    def invented(candidates: list[Slot]) -> list[Slot]:
        return [slot for slot in candidates if not slot.lemma]

    heads_first = sorted(invented(slots), key=lambda slot: len(ancestors(slot)))
    return [(slot, next(iter(invented(ancestors(slot))), None)) for slot in heads_first]


def _concepts(
    rng: np.random.Generator, pos: str, topics: np.ndarray, heads: np.ndarray | None
) -> np.ndarray:
    """Ranks. A topic's or a head's favourites are hashed quantiles, so the whole stays Zipfian."""
    index, size = POS.index(pos), len(topics)
    source, quantile = rng.random(size), 1 - rng.random(size)
    favourite = (_FAVOURITES ** rng.random(size)).astype(np.int64) * len(POS) + index
    quantile = np.where(source < _TOPICAL_BELOW, _quantile(-1 - topics, favourite), quantile)
    if heads is not None:
        quantile = np.where(source > _HEADED_ABOVE, _quantile(heads, favourite), quantile)
    return np.minimum(_SHIFTS[index] * (quantile ** (-1 / _TAIL) - 1), _HIGHEST_RANK).astype(
        np.int64
    )


def _quantile(owner: np.ndarray, favourite: np.ndarray) -> np.ndarray:
    """A number up to 1 that depends only on who chooses and which favourite it picks."""
    bits = (owner * 1024 + favourite).astype(np.uint64)
    for multiplier in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        bits = (bits ^ (bits >> np.uint64(31))) * np.uint64(multiplier)
    return ((bits >> np.uint64(11)) + 1) / 2.0**53


def _stems(words: np.ndarray) -> pa.Array:
    """Three syllables or more. Scrambling keeps synonyms, which are neighbours, unlike."""
    # A word's number is spelled in base 100, with a syllable for each digit.
    high, low = np.divmod(words, 100**3)
    low = (low * 157_843 + 314_159) % 100**3
    parts = [_SYLLABLES.take(low // 100**place % 100) for place in range(3)]
    while high.any():
        parts.append(pc.if_else(high > 0, _SYLLABLES.take(high % 100), ""))
        high //= 100
    return concatenated(*parts)


def planted_wordnet() -> str:
    lines = ["# Synthetic wordnet with planted synonyms\thrv\t-\t-\n"]
    for index, pos in enumerate(POS):
        stems = _stems(np.arange(2 * _PLANTED[index]) * len(POS) + index).to_pylist()
        ending = LEMMA_ENDINGS[index].as_py()
        lines += [
            f"{word // 2:08}-{pos.lower()}\thrv:lemma\t{stem}{ending}\n"
            for word, stem in enumerate(stems)
        ]
    return "".join(lines)


def concatenated(*parts: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(*parts, "")
