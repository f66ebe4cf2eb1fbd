"""The sentences of a word that best suit one of its senses."""

import re

import numpy as np
import pandas as pd

from dmhr.api.models import Models
from dmhr.api.plain import translate
from dmhr.api.review import Review
from dmhr.api.run import Run
from dmhr.api.synset_texts import SynsetTexts
from dmhr.api.words import Resolver
from dmhr.core.text import lemma_of
from dmhr.index.concordance import lines_of, page_of
from dmhr.index.query.hits import QueryHits
from dmhr.index.query.parser import parse
from dmhr.index.query.spans import Spans
from dmhr.models.model import Model
from dmhr.models.vectors import unit

_GOOD_LINES = 60  # the choice is among the word's best examples
_TELLING_WORDS = 3  # a sentence is as near to a sense as so many of its words are
_ENGLISH_WORD = re.compile(r"[a-z]{4,}")


class SenseExamples:
    def __init__(self, run: Run, words: Resolver, models: Models, review: Review) -> None:
        self._run, self._words, self._models, self._review = run, words, models, review

    def of(self, word: str, synset: str, top: int) -> pd.DataFrame:
        """A synset that nothing describes gets the word's best examples."""
        index = self._run.index
        name = self._review.lexicon.find(synset) or synset
        search = translate(
            self._words, word if word in self._run.headwords.index else lemma_of(word)
        )
        hits = QueryHits(index, parse(search.cql), None)
        spans = page_of(hits, "good", max(top, _GOOD_LINES), 1, seed=0).spans
        model = self._models.in_column(self._review.thesaurus.model, "headword")
        cues = sorted(self._cues(name) & model.index.keys() - {word})
        if cues and len(spans) and model.is_dense:
            sense = unit(model.vectors_of(cues)).mean(axis=0)
            spans = spans[np.argsort(-self._nearness(spans, sense, model), kind="stable")]
        lines = {line.left + line.match + line.right: line for line in lines_of(index, spans)}
        rows = [[line.left, line.match, line.right] for line in lines.values()]
        return pd.DataFrame(rows[:top], columns=["left", "node", "right"])

    def _cues(self, name: str) -> set[str]:
        """Croatian words for the synset's members, its hypernyms and the words of its gloss."""
        texts, members = SynsetTexts(self._review), self._review.lexicon.members
        cues = set(members.get(name, []))
        concept, links = texts.concept(name), self._review.links
        if concept and links:
            english = concept.members + _ENGLISH_WORD.findall(concept.gloss)
            for broader in texts.broader_concepts(name):
                english += broader.members
                cues.update(members.get(texts.name_of(broader.ili), []))
            cues.update(links.translations[each] for each in english if each in links.translations)
        return cues

    def _nearness(self, spans: Spans, sense: np.ndarray, model: Model) -> np.ndarray:
        index = self._run.index
        nearness = np.zeros(len(spans))
        for row, (start, end) in enumerate(zip(spans.start, spans.end, strict=True)):
            first, last = index.sentence_around(start)
            numbers = index.word_at(np.concatenate([np.arange(first, start), np.arange(end, last)]))
            numbers = np.unique(numbers[index.is_content[numbers]])
            cosines = unit(model.vectors_of(index.words.take(numbers).to_pylist())) @ sense
            nearness[row] = np.sort(cosines)[-_TELLING_WORDS:].sum()
        return nearness
