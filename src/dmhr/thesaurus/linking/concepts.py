"""The English synsets of one part of speech, with their relations and their vectors."""

import re
from collections.abc import Callable
from functools import cached_property

import numpy as np
import pandas as pd
import scipy.sparse as sp

from dmhr.models.vectors import centred, unit
from dmhr.thesaurus.english.wordnet import EnglishWordnet
from dmhr.thesaurus.linking.pairs import Features, relation_of

# The encoder's vector for each text.
Encode = Callable[[list[str]], np.ndarray]

_GLOSS_WORD = re.compile(r"[a-z]{3,}")
# What an inflected word of a gloss may end in, and what its lemma ends in then.
_ENDINGS = [
    ("", ""),
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ing", ""),
    ("ing", "e"),
]
_FUNCTION_WORD = re.compile(
    "the|and|for|that|with|from|are|has|have|was|were|who|which|not|its|any|some|something"
    "|someone|especially|usually|used|having|being|into"
)


def as_encoded(lemma: str, pos: str) -> str:
    """`to` tells the encoder that an English word is a verb."""
    return f"to {lemma}" if pos == "V" else lemma


def lemmas_to_encode(wordnet: EnglishWordnet) -> list[dict[str, int]]:
    """Each synset's members as they are encoded, with the rank of that sense. No long names."""
    lemmas: list[dict[str, int]] = []
    columns = map(wordnet.column, ["pos", "members", "ranks", "is_instance"])
    for pos, members, ranks, is_instance in zip(*columns, strict=True):
        lemmas.append({})
        for member, rank in zip(members, ranks, strict=True):
            is_long_name = pos != "V" and " " in member and not member.islower()
            if not is_instance and not is_long_name:
                lemmas[-1][as_encoded(member, pos)] = rank
    return lemmas


class EnglishSide:
    """The whole wordnet. Its matrices have a row for each synset."""

    def __init__(self, wordnet: EnglishWordnet, encode: Encode) -> None:
        self.wordnet = wordnet
        lemmas = lemmas_to_encode(wordnet)
        self.texts = sorted(set().union(*lemmas))
        self._text_numbers = {text: number for number, text in enumerate(self.texts)}
        is_phrase = np.array([" " in text for text in self.texts], int)
        is_verb = np.array([text.startswith("to ") for text in self.texts])
        self.vectors = centred(encode(self.texts), np.where(is_verb, -1, is_phrase))
        # A column for each text. The value is the rank of the sense, from 1.
        numbered = [[self._text_numbers[text] for text in members] for members in lemmas]
        self.senses = relation_of(numbered, len(self.texts))
        self.senses.data += [rank for members in lemmas for rank in members.values()]
        self.hypernyms = self._relation("hypernyms")
        self.related = self._relation("related")
        self.gloss_words = self._gloss_words()

    def has_concepts(self, pos: str) -> bool:
        """Whether any synset of this part of speech can be linked to."""
        return bool(self.senses[self.linkable_rows(pos)].nnz)

    def linkable_rows(self, pos: str) -> np.ndarray:
        tags, ilis = np.array(self.wordnet.column("pos")), np.array(self.wordnet.column("ili"))
        return np.flatnonzero((tags == pos) & (ilis != ""))

    def _relation(self, column: str) -> sp.csr_array:
        rows = self.wordnet.row_by_id
        targets = [[rows[id] for id in ids if id in rows] for ids in self.wordnet.column(column)]
        return relation_of(targets, len(self.wordnet))

    def _gloss_words(self) -> sp.csr_array:
        """A column for each text that a gloss may use."""
        glosses = [_GLOSS_WORD.findall(gloss) for gloss in self.wordnet.column("gloss")]
        numbers = {word: self._number_of(word) for word in set().union(*glosses)}
        known = {word: number for word, number in numbers.items() if number is not None}
        used = [[known[word] for word in gloss if word in known] for gloss in glosses]
        return relation_of(used, len(self.texts))

    def _number_of(self, word: str) -> int | None:
        if _FUNCTION_WORD.fullmatch(word):
            return None
        for inflected, plain in _ENDINGS:
            if word.endswith(inflected):
                lemma = word.removesuffix(inflected) + plain
                for text in (lemma, as_encoded(lemma, "V")):
                    if text in self._text_numbers:
                        return self._text_numbers[text]
        return None

    @cached_property
    def gloss_counts(self) -> np.ndarray:
        """In how many glosses each text occurs, which stands in for its frequency."""
        return np.bincount(self.gloss_words.indices, minlength=len(self.texts))

    @cached_property
    def lemma_shares(self) -> sp.csr_array:
        """Each synset's members, with weights that sum to 1."""
        return _shares(self.senses.sign())


class Concepts:
    """Those synsets of one part of speech that have an interlingual id. They are numbered anew."""

    def __init__(self, english: EnglishSide, pos: str) -> None:
        wordnet = english.wordnet
        self.rows = english.linkable_rows(pos)
        self.ilis: list[str] = wordnet.table["ili"].take(self.rows).to_pylist()
        self._english = english

        senses = english.senses[self.rows]
        self._text_numbers = np.unique(senses.indices)
        self.senses = senses[:, self._text_numbers]
        self.lemmas = [english.texts[number] for number in self._text_numbers]
        self.lemma_vectors = english.vectors[self._text_numbers]
        self.polysemy = np.bincount(self.senses.indices, minlength=len(self.lemmas))
        self.lemma_counts = english.gloss_counts[self._text_numbers]
        self.fields = pd.factorize(np.array(wordnet.column("field"))[self.rows])[0]

        self.hypernyms = english.hypernyms[self.rows][:, self.rows]
        self.hyponyms = sp.csr_array(self.hypernyms.T)
        self.related = english.related[self.rows][:, self.rows]

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def synsets_by_lemma(self) -> sp.csr_array:
        return sp.csr_array(self.senses.T)

    @cached_property
    def descriptions(self) -> dict[str, np.ndarray]:
        """Vectors for each synset: of its members, of its gloss, and of its relatives' members."""
        english = self._english
        rarity = np.log(len(english.wordnet) / (1 + english.gloss_counts)).astype(np.float32)
        hyponyms = sp.csr_array(english.hypernyms.T)
        relatives = sum(
            _shares(relation[self.rows])
            for relation in (english.hypernyms, hyponyms, english.related)
        )
        weights = {
            "members": english.lemma_shares[self.rows],
            "gloss": english.gloss_words[self.rows] @ sp.diags_array(rarity),
            "relatives": relatives @ english.lemma_shares,
        }
        return {name: unit(matrix @ english.vectors) for name, matrix in weights.items()}

    @cached_property
    def features(self) -> Features:
        """What makes a concept likely, whatever the word."""
        english = self._english
        is_first_sense = self.senses.copy()
        is_first_sense.data = (is_first_sense.data == 1).astype(np.float32)
        return {
            "English members": np.diff(self.senses.indptr),
            "first senses": is_first_sense.sum(axis=1),
            "hyponyms": np.diff(self.hyponyms.indptr),
            "related synsets": np.diff(english.related.indptr)[self.rows],
            "examples": np.array(english.wordnet.column("examples"))[self.rows],
            "commonest member": self.senses.sign()
            .multiply(self.lemma_counts)
            .max(axis=1)
            .toarray(),
        }


def _shares(relation: sp.csr_array) -> sp.csr_array:
    sizes = np.maximum(np.diff(relation.indptr), 1).astype(np.float32)
    return sp.csr_array(sp.diags_array(1 / sizes) @ relation)
