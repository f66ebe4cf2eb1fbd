"""The words and synsets that a reviewer means by what they typed."""

from collections.abc import Iterable

from dmhr.api.words import Resolver
from dmhr.core.text import lemma_of, normalise, pos_of
from dmhr.dictionary.entries import ILI_ID, SYNSET_ID, is_princetons, lemma_in, plain_id
from dmhr.errors import InputError
from dmhr.thesaurus.decisions.decision import tag_of, untagged
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.linking.stored import Links
from dmhr.thesaurus.revised.dictionary import RevisedDictionary
from dmhr.thesaurus.revised.synsets import RevisedSynset
from dmhr.thesaurus.spellings import Spellings

Typed = Iterable[str] | str


def separated(typed: Typed) -> list[str]:
    """Whatever separates words in the table separates them here, so that a row reads back."""
    joined = typed if isinstance(typed, str) else ",".join(typed)
    parts = joined.replace(";", ",").replace("\n", ",").split(",")
    return list(filter(None, map(one_line, parts)))


def one_line(typed: str) -> str:
    text = " ".join(normalise(typed).split())
    if not text.isprintable():
        raise InputError(f"{text!a} has a character that is not text")
    return text


def tagged_words(
    texts: list[str], pos: str | None, words: Resolver, spellings: Spellings
) -> list[str]:
    """All of one part of speech: `pos`, or a typed tag's, or the first word's."""
    pos = pos or next(filter(None, map(tag_of, texts)), None)
    tagged = []
    for text in texts:
        word = _headword(text, pos, words, spellings)
        pos = pos or pos_of(word)
        if pos_of(word) != pos:
            raise InputError(f"synonyms share a part of speech, and that of {word} is not {pos}")
        tagged.append(word)
    return list({spellings.key(lemma_of(word), pos_of(word)): word for word in tagged}.values())


def _headword(text: str, pos: str | None, words: Resolver, spellings: Spellings) -> str:
    if tag := tag_of(text):  # then it may be a word that the corpus lacks
        word = f"{untagged(text)}_{tag}"
        return word if word in spellings.vocabulary.index else spellings.as_headword(word)
    word = spellings.as_headword(words.for_model(text, "headword", pos).word)
    if pos_of(word) == "A" and word in spellings.headwords(lemma_in(text), "A"):
        return f"{lemma_in(text)}_A"  # the reviewer chose between `cijel` and `cijeli`
    return word


def synset_named(
    typed: str, lexicon: KnownSynsets, revised: RevisedDictionary, links: Links | None
) -> str:
    """The dictionary's id, the id of a synset that decisions opened, or a new concept's ILI."""
    typed = typed.strip()
    if synset := revised.get(lexicon.find(typed) or typed):
        return synset.name
    ili = _ili_of(typed, lexicon, links)
    if not ili:
        raise InputError(
            f"the dictionary has no synset {typed}, and neither has Princeton WordNet 3.0: "
            "see `dmhr attach` and `dmhr synsets`"
        )
    return lexicon.find(ili) or ili


def _ili_of(typed: str, lexicon: KnownSynsets, links: Links | None) -> str | None:
    if links and (concept := links.english.named(typed)):
        return concept.ili
    if ILI_ID.fullmatch(typed):
        return typed if typed in lexicon.ili_map.synset_by_ili else None
    if SYNSET_ID.fullmatch(typed) and is_princetons(typed):
        return lexicon.ili_map.ili_by_synset.get(plain_id(typed))
    return None


def member_named(typed: str, synset: RevisedSynset, spellings: Spellings) -> str | None:
    """The member as it was before any correction. It is typed as it is now."""
    wanted, pos = untagged(typed), synset.letter.upper()
    members: dict[str, str] = {}
    for member in synset.members:
        originals, parts = member.original.split("/"), member.text.split("/")
        if len(originals) != len(parts):  # a part has been dropped
            originals = parts
        members |= dict(zip(parts, originals, strict=True))
    members.pop("", None)
    if wanted in members:
        return members[wanted]
    key = spellings.key(wanted, pos)
    return next((members[text] for text in members if spellings.key(text, pos) == key), None)
