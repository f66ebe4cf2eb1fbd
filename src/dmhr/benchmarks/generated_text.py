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
# Ranks follow (rank + shift) ** -1.6, so that types grow as tokens ** 0.6 or so.
_SHIFTS = np.array([60, 30, 20, 5])
_TAIL = 0.6
# The concepts below these ranks have two words each.
_PLANTED = np.array([3000, 1200, 1000, 0])
# No "e": by chance it would spell the Serbian forms that the filters look for.
_SYLLABLES = pa.array(
    [c + v for c in [*"bcčćdđfghjklmnprsštvzž", "br", "kl", "st"] for v in "aiou"]
)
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


class Slot(NamedTuple):
    position: int
    form: str
    lemma: str
    tag: str
    head: int
    label: str


SLOTS = [
    Slot(position, form, lemma, tag, int(head), label)
    for shape in _SHAPES
    for position, (form, lemma, tag, head, label) in enumerate(
        (token.split("/") for token in shape.split()), 1
    )
]


class Chunk(NamedTuple):
    """By token: its slot, its stem (empty for a real word), and the unit that it opens."""

    slot: np.ndarray
    stem: pa.Array
    opens: np.ndarray  # 0 nothing, 1 a sentence, 2 a paragraph, 3 a document


def random_chunk(rng: np.random.Generator, tokens: int) -> Chunk:
    sizes = np.array([len(shape.split()) for shape in _SHAPES])
    shape = rng.choice(len(sizes), tokens // sizes.min() + 1, p=_SHAPE_SHARES)
    shape = shape[: np.searchsorted(np.cumsum(sizes[shape]), tokens) + 1]
    starts = np.cumsum(sizes[shape]) - sizes[shape]
    first_slots = np.cumsum(sizes) - sizes
    slot = np.arange(sizes[shape].sum()) + np.repeat(first_slots[shape] - starts, sizes[shape])

    opens = np.zeros(len(slot), np.int8)
    opens[starts] = 1 + (rng.random(len(starts)) < 0.29)
    documents = np.r_[0, np.cumsum(rng.integers(8, 25, len(starts)))]
    opens[starts[documents[documents < len(starts)]]] = 3
    topic = rng.integers(TOPICS, size=len(documents))[np.cumsum(opens == 3)[starts]]

    concept = np.zeros(len(slot), np.int64)
    for number, first_slot in enumerate(first_slots):
        rows, topics = starts[shape == number], topic[shape == number]
        slots = SLOTS[first_slot : first_slot + sizes[number]]
        for this, above in _top_down(slots):
            heads = concept[rows + above.position - 1] if above else None
            concept[rows + this.position - 1] = _concepts(rng, this.tag[0], topics, heads)

    pos = np.array([-1 if s.lemma else POS.index(s.tag[0]) for s in SLOTS])[slot]
    second = (concept < _PLANTED[pos]) & (rng.random(len(slot)) < 0.35)
    coded = pa.array((2 * concept + second) * len(POS) + pos, mask=pos < 0).dictionary_encode()
    stem = _stems(coded.dictionary.to_numpy()).take(coded.indices).fill_null("")
    return Chunk(slot, stem, opens)


def _top_down(slots: list[Slot]) -> list[tuple[Slot, Slot | None]]:
    """The invented words, heads first, each with the nearest invented word above it."""

    def ancestors(slot: Slot) -> list[Slot]:
        return [slots[slot.head - 1], *ancestors(slots[slot.head - 1])] if slot.head else []

    invented = sorted((s for s in slots if not s.lemma), key=lambda s: len(ancestors(s)))
    return [(s, next((a for a in ancestors(s) if not a.lemma), None)) for s in invented]


def _concepts(
    rng: np.random.Generator, pos: str, topics: np.ndarray, heads: np.ndarray | None
) -> np.ndarray:
    """Ranks. A topic's or a head's favourites are hashed quantiles, so the whole stays Zipfian."""
    index, size = POS.index(pos), len(topics)
    source, quantile = rng.random(size), 1 - rng.random(size)
    favourite = (200 ** rng.random(size)).astype(np.int64) * len(POS) + index
    quantile = np.where(source < 0.3, _quantile(-1 - topics, favourite), quantile)
    if heads is not None:
        quantile = np.where(source > 0.65, _quantile(heads, favourite), quantile)
    return np.minimum(_SHIFTS[index] * (quantile ** (-1 / _TAIL) - 1), 1e11).astype(np.int64)


def _quantile(owner: np.ndarray, favourite: np.ndarray) -> np.ndarray:
    z = (owner * 1024 + favourite).astype(np.uint64)
    for multiplier in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        z = (z ^ (z >> np.uint64(31))) * np.uint64(multiplier)
    return ((z >> np.uint64(11)) + 1) / 2.0**53


def _stems(words: np.ndarray) -> pa.Array:
    """Three syllables or more. Scrambling keeps synonyms, which are neighbours, unlike."""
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
