"""How collocations are shown: each one's commonest phrase, and sentences that have it."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.arrays import expanded_ranges, offsets, run_starts, stable_order
from dmhr.core.spill import release_pages
from dmhr.index.layout import FLAG_BITS, GLUED, OPENS
from dmhr.index.reader import Index

# For each token between the two words. Words far apart are more often the parser's mistake.
_DISTANCE_PENALTY = 3
_EXAMPLES_TRIED = 3  # in search of one that no other row shows
_AFTER_TOKEN = pa.array([" ", ""], pa.large_string())  # by its flag `GLUED`
_NOTHING = pa.scalar("", pa.large_string())
_STRETCH_TOKENS = 2**27  # whose pages may be in memory together
_FEW_PLACES = 2**16  # about what one long sketch reads


class Occurrences(NamedTuple):
    """The places of the tokens of each collocation's occurrences in turn."""

    sizes: np.ndarray  # how many each collocation has; at least one
    word: np.ndarray
    collocate: np.ndarray
    preposition: np.ndarray  # the word's place again, if there is no preposition

    @property
    def collocation(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)


def commonest_phrases(index: Index, occurrences: Occurrences, relations: list[str]) -> list[str]:
    """The commonest forms of each two words, in their order and with their preposition."""
    places, spellings = _commonest_spellings(index, occurrences)
    forms = index.forms.take(spellings.ravel()).to_numpy(zero_copy_only=False)
    words = index.words.take(index.arrays["type_word"][spellings.ravel()])
    is_reflexive = pc.ends_with(words, " se_V").to_numpy(zero_copy_only=False)
    of_each = (array.reshape(places.shape).tolist() for array in (places, forms, is_reflexive))
    phrases = []
    for relation, its_places, its_forms, has_se in zip(relations, *of_each, strict=True):
        form_at = dict(zip(its_places, its_forms, strict=True))
        verbs = [place for place, has in zip(its_places, has_se, strict=True) if has]
        phrases.append(_phrase(index, form_at, verbs, relation))
    return phrases


def _phrase(index: Index, form_at: dict[int, str], verbs: list[int], relation: str) -> str:
    """`verbs` has the places of the reflexive ones."""
    words = list(form_at.values())
    if relation == "and/or" and len(words) == 2:
        return " i ".join(f"{form} se" if at in verbs else form for at, form in form_at.items())
    if verbs:
        words.insert(_place_for_se(index, list(form_at), verbs[0]), "se")
    return " ".join(words)


def _commonest_spellings(index: Index, occurrences: Occurrences) -> tuple[np.ndarray, np.ndarray]:
    """For each collocation, the three places and types of its commonest spelling's first use."""
    places = np.column_stack([occurrences.word, occurrences.collocate, occurrences.preposition])
    places.sort()
    types = _tokens_at(index, places.ravel()) >> FLAG_BITS
    spellings = index.arrays["type_spelling"].take(types).reshape(places.shape)
    columns = [occurrences.collocation, *spellings.T]
    order = stable_order(*columns)
    starts = run_starts(*(column[order] for column in columns))
    times = np.zeros(len(order), np.int64)  # of each spelling, at its first use
    times[order[starts]] = np.diff(starts, append=len(order))
    best = _lowest(times.max() - times, occurrences.sizes)
    return places[best], spellings[best]


def _lowest(values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The place of the first lowest value in each of the runs that have these sizes."""
    keys = values * len(values) + np.arange(len(values))
    return np.minimum.reduceat(keys, offsets(sizes)[:-1]) % len(values)


def _place_for_se(index: Index, places: list[int], verb: int) -> int:
    """How many of the phrase's words go before the `se`: *vojnik se javi*, *javi se majci*."""
    words_before = places.index(verb)
    if not words_before:  # a clitic cannot come first
        return 1
    start, _ = index.sentence_around(verb)
    types_before = index.type_at(slice(start, verb)).tolist()
    has_se_before = any(index.form_strings[number] == "se" for number in types_before)
    return words_before if has_se_before else words_before + 1


def good_examples(index: Index, occurrences: Occurrences) -> list[list[int]]:
    """For each collocation, the numbers of its best few sentences. The last may be repeated."""
    in_corpus_order = stable_order(occurrences.word)  # in which a search is many times as quick
    sentences = np.empty(len(in_corpus_order), np.int64)
    sentences[in_corpus_order] = index.sentence_of(occurrences.word[in_corpus_order])
    distance = np.abs(occurrences.collocate - occurrences.word)
    penalty = index.arrays["penalty"][sentences] + _DISTANCE_PENALTY * distance
    ranked = sentences[stable_order(occurrences.collocation, penalty)]
    ranks = np.minimum(np.arange(_EXAMPLES_TRIED), occurrences.sizes[:, None] - 1)
    return ranked[offsets(occurrences.sizes)[:-1, None] + ranks].tolist()


def varied(examples: list[list[int]]) -> list[int]:
    """One of each row's sentences, if possible one that no earlier row shows."""
    shown: list[int] = []
    for ranked in examples:
        shown.append(next((sentence for sentence in ranked if sentence not in shown), ranked[0]))
    return shown


def sentence_texts(index: Index, sentences: list[int]) -> list[str]:
    starts, ends = index.sentence_starts[np.add.outer([0, 1], sentences)]
    text, token_offsets = written(index, _tokens_at(index, expanded_ranges(starts, ends)))
    cuts = token_offsets[offsets(ends - starts)].tolist()
    return [text[start:end].decode().rstrip() for start, end in pairwise(cuts)]


def written(index: Index, token: np.ndarray) -> tuple[bytes, np.ndarray]:
    """These tokens as UTF-8 text, and the offset there of each token and of the end."""
    glued = token & GLUED
    glued[:-1][token[1:] & OPENS != 0] = 0  # a space always parts two sentences
    forms = index.forms.take(token >> FLAG_BITS)
    spaced = pc.binary_join_element_wise(forms, _AFTER_TOKEN.take(glued), _NOTHING)
    _, token_offsets, text = spaced.buffers()
    return text.to_pybytes(), np.frombuffer(token_offsets, np.int64)


def _tokens_at(index: Index, places: np.ndarray) -> np.ndarray:
    """Many scattered places would bring a whole corpus into memory, so it is read in stretches."""
    if len(places) <= _FEW_PLACES or len(index.token) <= _STRETCH_TOKENS:
        return index.token[places]
    tokens = np.empty(len(places), index.token.dtype)
    stretch = (places // _STRETCH_TOKENS).astype(np.uint8)
    for number in range(stretch.max() + 1):
        inside = np.flatnonzero(stretch == number)
        tokens[inside] = index.token[places[inside]]
        release_pages()
    return tokens
