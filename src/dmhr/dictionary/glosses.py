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
# What points to a synonym: "see", "the same as" and their signs.
_SEE = r"(?<!\w)(?:v\.|vidi\b|sin\.|isto što i\b)|[=→]"
# Antonyms and "compare" references, with all that they list.
_NOT_SYNONYMS = re.compile(rf"(?<!\w)(?:opr|ant|supr|usp)\..*?(?=;|{_SEE}|$)")
_CLAUSE_END = re.compile(f";|{_SEE}")
# With nothing of its own clause after it, a label would pass for a word and a full stop.
_LONE_LABELS = re.compile(rf"(^|; |\b[a-h]\. )(?:(?!opr|ant\.|supr|usp)\w\w+\. )+(?=[\[(]|{_SEE})")
# Labels of usage and field, as in `pren. razg.` and `sport -`.
_LABELS = re.compile(r"^(?:\w+\.,?\s+(?=\S)|\w+ [-–—] )+")
_ONLY_LABELS = re.compile(r"\w*|(\w+\. ?)+")
_AND_SO_ON = re.compile(r"(?: i sl| i dr| itd)?\.?$")
_BARE_WORD = re.compile(r"[^\W\d](?:[\w-]|[\u0300-\u036f])*( se)?")
_INFINITIVE = re.compile("ti$|(?<!ju)ći$")
_SURELY_INFINITIVE = re.compile(r"..[aeiu]ti$")


def references(gloss: str, pos: str) -> Iterator[str]:
    """The synonyms that the gloss of a word of this part of speech names."""
    gloss = " ".join(gloss.lower().split())
    if _REFLEXIVE_SENSE.match(gloss):  # a sense of `prati se` says nothing about `prati`
        return
    for subsense in _subsenses(_without_asides(gloss)):
        for clause in _CLAUSE_END.split(_NOT_SYNONYMS.sub("", subsense)):
            yield from (word for word in _leading_words(clause) if _may_be(word, pos))


def _without_asides(gloss: str) -> str:
    gloss = _LONE_LABELS.sub(r"\1", gloss)
    while _ASIDE.search(gloss):  # brackets may be nested
        gloss = _ASIDE.sub(" ", gloss)
    return gloss


def _subsenses(gloss: str) -> list[str]:
    if _NUMBER.match(gloss):  # elsewhere, a number with a full stop is an ordinal
        gloss = _NUMBER.sub("a.", gloss)
    subsenses = _SUBSENSE.split(gloss)
    if len(subsenses) > 1 and _ONLY_LABELS.fullmatch(subsenses[0].strip()):
        return subsenses[1:]  # labels before the first subsense apply to them all
    return subsenses


def _leading_words(clause: str) -> Iterator[str]:
    """The single words that open the clause, up to its first longer phrase."""
    clause = " ".join(clause.split()).strip(" ,")
    for item in _LABELS.sub("", clause).split(","):
        variants = [_AND_SO_ON.sub("", variant.strip(), count=1) for variant in item.split("/")]
        if not all(_BARE_WORD.fullmatch(variant) for variant in variants):
            return
        yield from variants


def _may_be(reference: str, pos: str) -> bool:
    """`v.` may point to the verb that a noun or an adjective comes from."""
    first_word = reference.split()[0]
    if pos == "V":
        return bool(_INFINITIVE.search(first_word))
    return pos not in "NA" or not _SURELY_INFINITIVE.search(first_word)
