"""A synset as a reviewer reads it, and finding one by a word of either language."""

from typing import NamedTuple

import pandas as pd

from dmhr.api.review import Review
from dmhr.api.review_input import one_line
from dmhr.dictionary.entries import lemma_in
from dmhr.dictionary.model import DEFINITION
from dmhr.thesaurus.decisions.decision import tag_of, untagged
from dmhr.thesaurus.english.wordnet import EnglishSynset

_WORDS_OF_A_HYPERNYM = 3  # all of them would outweigh the synset itself


class SynsetText(NamedTuple):
    synset: str
    members: str
    english: str
    gloss: str
    hypernyms: str


class SynsetTexts:
    """As today's decisions leave the dictionary. A concept that it lacks is named by its ILI."""

    def __init__(self, review: Review) -> None:
        self._lexicon, self._revised = review.lexicon, review.revised()
        self._english = review.links.english if review.links else None

    def name_of(self, ili: str) -> str:
        return self._lexicon.find(ili) or ili

    def concept(self, name: str) -> EnglishSynset | None:
        if self._english is None:
            return None
        row = self._english.row_by_ili.get(self._lexicon.ili_by_synset.get(name, name))
        return None if row is None else self._english[row]

    def broader_concepts(self, name: str) -> list[EnglishSynset]:
        concept = self.concept(name)
        return self._english.hypernyms_of(concept) if self._english and concept else []

    def members(self, name: str) -> list[str]:
        synset = self._revised.get(name)
        return synset.texts if synset else []

    def of(self, name: str) -> SynsetText:
        concept = self.concept(name)
        return SynsetText(
            synset=self._lexicon.shown_id(name),
            members=", ".join(self.members(name)),
            english=", ".join(concept.members) if concept else "",
            gloss=self._own_gloss(name) or (concept.gloss if concept else ""),
            hypernyms="; ".join(map(self._in_both_languages, self.broader_concepts(name))),
        )

    def _own_gloss(self, name: str) -> str:
        synset = self._revised.get(name)
        if synset and synset in self._revised.glosses:
            return self._revised.glosses[synset].decision.becomes
        return "; ".join(self._lexicon.texts(DEFINITION).get(name, []))

    def _in_both_languages(self, concept: EnglishSynset) -> str:
        members = self.members(self.name_of(concept.ili)) if concept.ili else []
        english = ", ".join(concept.members[:_WORDS_OF_A_HYPERNYM])
        croatian = ", ".join(members[:_WORDS_OF_A_HYPERNYM])
        return f"{english} ({croatian})" if croatian else english

    def find(self, typed: str, pos: str | None, top: int) -> pd.DataFrame:
        """By its id first, then by a Croatian member, then by an English one."""
        text = one_line(typed)
        tags = pos or tag_of(text) or "NAVR"
        names = self._with_id(text)
        for tag in tags:
            names += [synset.name for synset in self._revised.having(lemma_in(untagged(text)), tag)]
        if self._english:
            rows = self._english.rows_with(text) or self._english.rows_with(
                text.removeprefix("to ")
            )
            concepts = [self._english[row] for row in rows]
            names += [self.name_of(each.ili) for each in concepts if each.ili and each.pos in tags]
        unique = list(dict.fromkeys(names))[:top]
        return pd.DataFrame(map(self.of, unique), columns=list(SynsetText._fields))

    def _with_id(self, text: str) -> list[str]:
        if synset := self._revised.get(self._lexicon.find(text) or text):
            return [synset.name]
        concept = self._english.named(text) if self._english else None
        return [self.name_of(concept.ili)] if concept else []
