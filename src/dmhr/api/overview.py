"""Everything about a word that its page shows. Words are exact here, as `kuća_N`."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from dmhr.api.answers import AnsweredQuestion, answered_questions
from dmhr.api.models import Models
from dmhr.api.run import Run
from dmhr.api.search import with_se
from dmhr.api.usage import Where
from dmhr.core.spill import release_pages
from dmhr.core.text import is_reflexive, plain_verb, pos_of
from dmhr.index.concordance import forms_of
from dmhr.index.sketch import ChosenRows, Collocations, SketchRow, in_words
from dmhr.models.neighbours import nearest
from dmhr.models.relatives.kinds import kind_of

_NEIGHBOURS = 10
_FORMS = 14
_QUESTIONS = 8
_SKETCHES_AT_ONCE = 100


class NearWord(NamedTuple):
    word: str
    similarity: float
    kind: str | None  # similar, family or opposite; told for the default model alone


# Under each model's name, a word's neighbours, the nearest first.
NeighboursByModel = dict[str, list[NearWord]]


class SketchSize(NamedTuple):
    relations: int
    rows: int


class Overview(NamedTuple):
    occurrences: int
    forms: list[tuple[str, int]]
    twins: list[tuple[str, int]]  # the same verb with or without `se`, and its count
    sketch: list[SketchRow]
    questions: list[AnsweredQuestion]


class Overviews:
    def __init__(self, run: Run, models: Models) -> None:
        self._run = run
        self._models = models

    def commonest_words(self, size: int) -> list[str]:
        return self._run.headwords.most_frequent(size)

    def of(self, word: str, size: SketchSize, where: Where = None, *, examples: bool) -> Overview:
        (overview,) = self._of_several([word], size, where, examples)
        return overview

    def of_many(self, words: list[str], size: SketchSize) -> Iterator[Overview]:
        """In the whole corpus, and with examples."""
        for start in range(0, len(words), _SKETCHES_AT_ONCE):
            yield from self._of_several(words[start : start + _SKETCHES_AT_ONCE], size, None, True)
            release_pages()

    def _of_several(
        self, words: list[str], size: SketchSize, where: Where, examples: bool
    ) -> Iterator[Overview]:
        index = self._run.index
        part = index.part(where)
        occurrences: list[int] = []
        chosen: list[ChosenRows] = []
        for word in words:
            collocations = Collocations(index, word, part)
            best = collocations.best(size.relations, size.rows, None, self._run.is_name)
            occurrences.append(collocations.occurrences)
            chosen.append(collocations.chosen(best))
        sketches = in_words(index, chosen, examples)
        for word, count, sketch in zip(words, occurrences, sketches, strict=True):
            yield Overview(
                occurrences=count,
                forms=forms_of(index, word, part)[:_FORMS],
                twins=self._twins(word),
                sketch=sketch,
                questions=self._questions.get(word, []),
            )

    def neighbours(self, words: list[str], names: list[str]) -> dict[str, NeighboursByModel]:
        """Of each headword in each of the named models."""
        neighbours: dict[str, NeighboursByModel] = {word: {} for word in words}
        papers_words = self._run.papers_words(words)
        for name in names:
            model, is_default = self._models.load(name), name == self._models.default
            asked = words if model.column == "headword" else papers_words
            left_out = self._run.vocabulary_of(model.column).names
            near = dict(nearest(model, list(dict.fromkeys(asked)), _NEIGHBOURS, left_out))
            for word, modelled in zip(words, asked, strict=True):
                if modelled in near:
                    neighbours[word][name] = [
                        NearWord(
                            other, similarity, kind_of(modelled, other) if is_default else None
                        )
                        for other, similarity in near[modelled]
                    ]
            if len(words) > 1:
                release_pages()
        return neighbours

    def _twins(self, word: str) -> list[tuple[str, int]]:
        if pos_of(word) != "V":
            return []
        twin = plain_verb(word) if is_reflexive(word) else with_se(word)
        count = self._run.index.count_of(twin)
        return [(twin, count)] if count else []

    @cached_property
    def _questions(self) -> dict[str, list[AnsweredQuestion]]:
        """Questions are about the papers' words. Each is shown under its commonest headword."""
        by_word = answered_questions(self._run.files, self._models.built, _QUESTIONS)
        if not self._run.word_map:
            return by_word
        headwords = self._run.word_map.commonest_headwords(list(by_word))
        pairs = zip(headwords, by_word.values(), strict=True)
        return {headword: questions for headword, questions in pairs if headword}
