"""Synonym references in the glosses of a sense dictionary (Karan et al. 2012, section 4.1).

A gloss is a series of clauses. A clause that starts with bare words, and not with a description,
names synonyms: `ambijent u kojem se živi; kuća`.
"""

import re
from collections.abc import Iterator

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_REFLEXIVE_SENSE = re.compile(r"(\w+\. )*\(se\b")
_SUBSENSE = re.compile(r"(?<!\S)[a-h][.)](?!\S)")
_NUMBER = re.compile(r"(?<!\S)\d{1,2}\.(?!\S)")
_SEE = r"(?<!\w)(?:v\.|vidi\b|sin\.|isto što i\b)|[=→]"
# Antonyms and "compare" references, with all that they list.
_NOT_SYNONYMS = re.compile(rf"(?<!\w)(?:opr|ant|supr|usp)\..*?(?=;|{_SEE}|$)")
_CLAUSE_END = re.compile(f";|{_SEE}")
# With nothing of its own clause after it, a label would pass for a word and a full stop.
_LONE_LABELS = re.compile(rf"(^|; |\b[a-h]\. )(?:(?!opr|ant\.|supr|usp)\w\w+\. )+(?=[\[(]|{_SEE})")
# Labels of usage and field, as in `pren. razg.` and `sport -`.
_LABELS = re.compile(r"^(?:\w+\.,?\s+(?=\S)|\w+ [-–—] )+")
_AND_SO_ON = re.compile(r"(?: i sl| i dr| itd)?\.?$")
_BARE = re.compile(r"[^\W\d](?:[\w-]|[\u0300-\u036f])*( se)?")
_INFINITIVE = re.compile("ti$|(?<!ju)ći$")
_ONLY_INFINITIVE = re.compile(r"..[aeiu]ti$")


def references(gloss: str, pos: str) -> Iterator[str]:
    gloss = " ".join(gloss.lower().split())
    if _REFLEXIVE_SENSE.match(gloss):  # a sense of `prati se` says nothing about `prati`
        return
    gloss = _LONE_LABELS.sub(r"\1", gloss)
    while _ASIDE.search(gloss):
        gloss = _ASIDE.sub(" ", gloss)
    if _NUMBER.match(gloss):  # elsewhere, a number with a full stop is an ordinal
        gloss = _NUMBER.sub("a.", gloss)
    senses = _SUBSENSE.split(gloss)
    if len(senses) > 1 and re.fullmatch(r"\w*|(\w+\. ?)+", senses[0].strip()):
        del senses[0]  # the labels of all the subsenses
    for sense in senses:
        for clause in _CLAUSE_END.split(_NOT_SYNONYMS.sub("", sense)):
            yield from (item for item in _leading_words(clause) if _fits(item, pos))


def _leading_words(clause: str) -> Iterator[str]:
    clause = " ".join(clause.split()).strip(" ,")
    for item in _LABELS.sub("", clause).split(","):
        variants = [_AND_SO_ON.sub("", variant.strip(), 1) for variant in item.split("/")]
        if not all(_BARE.fullmatch(variant) for variant in variants):
            return
        yield from variants


def _fits(reference: str, pos: str) -> bool:
    """`v.` may point to the verb that a noun or an adjective comes from."""
    first = reference.split()[0]
    if pos == "V":
        return bool(_INFINITIVE.search(first))
    return pos not in "NA" or not _ONLY_INFINITIVE.search(first)
