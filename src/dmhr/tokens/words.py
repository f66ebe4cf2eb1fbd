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
    **{"sa": "s", "ka": "k", "uza": "uz", "niza": "niz", "kroza": "kroz"},
    **{"nada": "nad", "poda": "pod", "preda": "pred"},
}
_MSD = r"^[NVARPSCMQIYXZ][a-z0-9-]*$"
# Text that `normalise` would leave alone: nearly all of it.
_PLAIN = r"^[!-~čćđšžČĆĐŠŽ]+$"


def describe(entries: pa.Array) -> pa.Table:
    """The `form`, `word` and `tag` of each "form, lemma, POS, MSD" (tab-separated).

    `annotated` is false where the lemma or the part of speech is missing.
    """
    fields = pc.split_pattern(entries, "\t")
    form, lemma, coarse, tag = (pc.list_element(fields, i) for i in range(4))
    # The lemma of a dash is a dash; any other word's `-` means that it has none.
    no_lemma = pc.and_(_is_empty(lemma), pc.not_equal(form, lemma))
    lemma = pc.utf8_lower(_cleaned(pc.if_else(no_lemma, form, lemma), _spelling))
    form = _cleaned(form, normalise)

    pos = _by_value(pc.binary_join_element_wise(coarse, tag, "\t"), _pos)
    annotated = pc.and_not(pc.not_equal(pos, ""), no_lemma)
    pos = pc.if_else(pc.equal(pos, ""), "X", pos)
    tag = pc.if_else(_is_empty(tag), pc.if_else(pc.equal(coarse, "PROPN"), "Np", ""), tag)
    pos = pc.if_else(_is_participle(form, lemma, pos, tag), "V", pos)

    word = pc.binary_join_element_wise(lemma, pos, "_")
    unusual = pc.or_(pc.ends_with(word, "a_S"), pc.ends_with(word, " se_V"))
    word = pc.replace_with_mask(word, unusual, _by_value(word.filter(unusual), _shortened))
    return pa.table({"form": form, "word": word, "tag": tag, "annotated": annotated})


@lru_cache(maxsize=10_000)
def _pos(tags: str) -> str:
    """The MSD's category where there is one, since both treebanks have MSDs."""
    coarse, tag = tags.split("\t")
    if tag.startswith("Mlo" if coarse == "_" else "Ml") and coarse in ("ADJ", "_"):
        return "A"  # Ordinals in letters are adjectives in SETimes.HR and in dictionaries.
    for candidate in (tag, coarse):
        if re.match(_MSD, candidate):
            return candidate[0]
    return UNIVERSAL_POS.get(coarse, "")


def _is_participle(form: pa.Array, lemma: pa.Array, pos: pa.Array, tag: pa.Array) -> pa.Array:
    """Adjectives and adverbs with a verb's lemma: `otvoriti_A` is in no dictionary."""
    found = pc.and_(pc.is_in(pos, pa.array(["A", "R"])), pc.ends_with(lemma, "i"))
    form, lemma, tag = (column.filter(found) for column in (form, lemma, tag))
    infinitive = pc.match_substring_regex(lemma, "[tć]i$")
    inflected = pc.not_equal(pc.utf8_lower(form), lemma)
    by_tag = pc.or_(pc.starts_with(tag, "Ap"), pc.and_(pc.starts_with(tag, "Rr"), inflected))
    # Without a full MSD, trust only endings that adjectives (sveti, idući) do not have.
    by_ending = pc.and_(
        pc.less(pc.binary_length(tag), 2), pc.match_substring_regex(lemma, "(a|i|je|nu)ti$")
    )
    return pc.replace_with_mask(found, found, pc.and_(infinitive, pc.or_(by_tag, by_ending)))


def _shortened(word: str) -> str:
    if word.endswith(" se_V"):  # Some lemmatisers keep the reflexive pronoun with its verb.
        return word.removesuffix(" se_V") + "_V"
    return SHORT_PREPOSITIONS.get(lemma_of(word), lemma_of(word)) + "_S"


def _spelling(lemma: str) -> str:
    return lemma_of(make_word(lemma, "X")) or "_"


def _is_empty(texts: pa.Array) -> pa.Array:
    return pc.is_in(texts, pa.array(EMPTY))


def _cleaned(texts: pa.Array, clean: Callable[[str], str]) -> pa.Array:
    unusual = pc.invert(pc.match_substring_regex(texts, _PLAIN))
    return pc.replace_with_mask(texts, unusual, _by_value(texts.filter(unusual), clean))


def _by_value(texts: pa.Array, function: Callable[[str], str]) -> pa.Array:
    """Call a Python function once for each distinct text."""
    coded = texts.dictionary_encode()
    results = [function(text) for text in coded.dictionary.to_pylist()]
    return pa.array(results, pa.string()).take(coded.indices)
