"""From an annotator's form, lemma and tags to the word that the models use."""

import re
from collections.abc import Callable
from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.text import UNIVERSAL_POS, lemma_of, make_word, normalise

EMPTY = ("_", "-", "")
# Annotators disagree on whether a preposition's long form is a lemma of its own.
SHORT_PREPOSITIONS = {
    "sa": "s",
    "ka": "k",
    "uza": "uz",
    "niza": "niz",
    "kroza": "kroz",
    "nada": "nad",
    "poda": "pod",
    "preda": "pred",
}
_MSD = r"^[NVARPSCMQIYXZ][a-z0-9-]*$"
# Text that `normalise` would leave alone: nearly all of it.
_PLAIN = r"^[!-~čćđšžČĆĐŠŽ]+$"


def describe(entries: pa.Array) -> pa.Table:
    """The `form`, `word` and `tag` of each "form, lemma, POS, MSD" (tab-separated).

    `annotated` is false where the lemma or the part of speech is missing.
    """
    fields = pc.split_pattern(entries, "\t")
    form, lemma, upos, tag = (pc.list_element(fields, column) for column in range(4))
    # The lemma of a dash is a dash; any other word's `-` means that it has none.
    lacks_lemma = pc.and_(_is_empty(lemma), pc.not_equal(form, lemma))
    lemma = pc.if_else(lacks_lemma, form, lemma)
    lemma = pc.utf8_lower(_cleaned(lemma, _lemma_spelling))
    form = normal_forms(form)

    pos = _by_value(pc.binary_join_element_wise(upos, tag, "\t"), _pos)
    lacks_pos = pc.equal(pos, "")
    pos = pc.if_else(lacks_pos, "X", pos)
    # Without an MSD, the tag still says whether the word is a name.
    fallback_tag = pc.if_else(pc.equal(upos, "PROPN"), "Np", "")
    tag = pc.if_else(_is_empty(tag), fallback_tag, tag)
    pos = pc.if_else(_is_participle(form, lemma, pos, tag), "V", pos)

    word = pc.binary_join_element_wise(lemma, pos, "_")
    may_be_long = pc.or_(pc.ends_with(word, "a_S"), pc.ends_with(word, " se_V"))
    word = _changed_where(may_be_long, word, _shortened)
    annotated = pc.invert(pc.or_(lacks_pos, lacks_lemma))
    return pa.table({"form": form, "word": word, "tag": tag, "annotated": annotated})


def forms_of(entries: pa.Array) -> pa.Array:
    return pc.list_element(pc.split_pattern(entries, "\t", max_splits=1), 0)


def lemmas_of(entries: pa.Array) -> pa.Array:
    return pc.list_element(pc.split_pattern(entries, "\t", max_splits=2), 1)


def normal_forms(forms: pa.Array) -> pa.Array:
    return _cleaned(forms, normalise)


@lru_cache(maxsize=10_000)
def _pos(upos_and_tag: str) -> str:
    """The MSD's category where there is one, since both treebanks have MSDs. Empty if unknown."""
    upos, tag = upos_and_tag.split("\t")
    # Ordinals in letters are adjectives in SETimes.HR and in dictionaries.
    if (upos == "ADJ" and tag.startswith("Ml")) or (upos == "_" and tag.startswith("Mlo")):
        return "A"
    for candidate in (tag, upos):  # CoNLL-X has the start of an MSD in the column of the UPOS
        if re.match(_MSD, candidate):
            return candidate[0]
    return UNIVERSAL_POS.get(upos, "")


def _is_participle(form: pa.Array, lemma: pa.Array, pos: pa.Array, tag: pa.Array) -> pa.Array:
    """Adjectives and adverbs with a verb's lemma: `otvoriti_A` is in no dictionary."""
    # A cheap test first, so that the patterns run on few entries.
    is_candidate = pc.and_(pc.is_in(pos, pa.array(["A", "R"])), pc.ends_with(lemma, "i"))
    form, lemma, tag = (column.filter(is_candidate) for column in (form, lemma, tag))
    ends_as_infinitive = pc.match_substring_regex(lemma, "[tć]i$")

    differs_from_lemma = pc.not_equal(pc.utf8_lower(form), lemma)
    is_adverbial = pc.and_(pc.starts_with(tag, "Rr"), differs_from_lemma)
    by_tag = pc.or_(pc.starts_with(tag, "Ap"), is_adverbial)
    # Without a full MSD, trust only endings that adjectives (sveti, idući) do not have.
    lacks_full_tag = pc.less(pc.binary_length(tag), 2)
    by_ending = pc.and_(lacks_full_tag, pc.match_substring_regex(lemma, "(a|i|je|nu)ti$"))

    confirmed = pc.and_(ends_as_infinitive, pc.or_(by_tag, by_ending))
    return pc.replace_with_mask(is_candidate, is_candidate, confirmed)


def _shortened(word: str) -> str:
    if word.endswith(" se_V"):  # Some lemmatisers keep the reflexive pronoun with its verb.
        return word.removesuffix(" se_V") + "_V"
    preposition = lemma_of(word)
    return SHORT_PREPOSITIONS.get(preposition, preposition) + "_S"


def _lemma_spelling(lemma: str) -> str:
    """The lemma as a word spells it, and never empty."""
    return lemma_of(make_word(lemma, "X")) or "_"


def _is_empty(texts: pa.Array) -> pa.Array:
    return pc.is_in(texts, pa.array(EMPTY))


def _cleaned(texts: pa.Array, clean: Callable[[str], str]) -> pa.Array:
    unusual = pc.invert(pc.match_substring_regex(texts, _PLAIN))
    return _changed_where(unusual, texts, clean)


def _changed_where(mask: pa.Array, texts: pa.Array, change: Callable[[str], str]) -> pa.Array:
    return pc.replace_with_mask(texts, mask, _by_value(texts.filter(mask), change))


def _by_value(texts: pa.Array, function: Callable[[str], str]) -> pa.Array:
    """Call a Python function once for each distinct text."""
    coded = texts.dictionary_encode()
    results = [function(text) for text in coded.dictionary.to_pylist()]
    return pa.array(results, pa.string()).take(coded.indices)
