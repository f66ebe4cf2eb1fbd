"""Choosing the synonym pairs to ask, and drawing each question set for them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from dmhr.config.evaluation import QuestionSettings
from dmhr.core.hashing import generator, mix, stable_ids
from dmhr.core.progress import tracked
from dmhr.core.text import lemma_of, pos_of
from dmhr.dictionary.model import Dictionary
from dmhr.questions.columns import POS, QUESTION_WORDS
from dmhr.questions.distractors import DISTRACTORS, DistractorPool, DistractorWeights
from dmhr.questions.graph import Pair, SynonymGraph
from dmhr.questions.lookalikes import lookalikes_of
from dmhr.questions.spelling import alike
from dmhr.questions.split import WordSplit
from dmhr.questions.table import question_table, with_subset
from dmhr.tokens.vocabulary.words import Vocabulary

# A dictionary with fewer usable words of a part of speech borrows distractors from the corpus.
SMALLEST_POOL = 50


class _ReadyQuestion(NamedTuple):
    target: str
    answer: str
    distractor1: str
    distractor2: str
    distractor3: str

    @property
    def pair(self) -> Pair:
        return self.target, self.answer


class _SynonymRow(NamedTuple):
    target: str
    synonym: str
    pos: str
    alike: bool
    community: int
    half: str


@dataclass
class QuestionMaker:
    """`left_out` counts, by reason, what gave no question."""

    vocabulary: Vocabulary
    dictionary: Dictionary | None
    settings: QuestionSettings
    seed: int
    exclusions: list[Pair] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)

    def from_dictionary(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The questions, and the synonym pairs for retrieval."""
        assert self.dictionary is not None
        for reason, count in self.dictionary.skipped.items():
            self.left_out[f"dictionary: {reason}"] += count
        pairs = sorted({_in_order(self._with_pos(pair)) for pair in self.dictionary.pairs})
        graph = SynonymGraph(pairs)
        split = WordSplit.of(pairs, self.dictionary.pairs, self.seed)
        askable = []
        for pair in pairs:
            if reason_not_to_ask := self._reason_not_to_ask(pair):
                self.left_out[f"pairs: {reason_not_to_ask}"] += 1
            else:
                askable.append(self._target_first(pair))
        drawn, lookalike_sets = [], []
        for pos in POS:
            if of_pos := [pair for pair in askable if pos_of(pair[0]) == pos]:
                pool = self._pool(pos, graph, split)
                drawn += self._draw_sets(pool, of_pos, self.dictionary.synsets)
                lookalike_sets.append(self._lookalike_set(pos, of_pos, graph))
        return self._table(drawn + lookalike_sets, split), self._synonym_table(pairs, split)

    def from_ready_made(self, ready_made: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The same from the user's questions. Their distractors stay, so nothing is redrawn."""
        rows = ready_made[QUESTION_WORDS].itertuples(index=False)
        written = [_ReadyQuestion(*row) for row in rows]
        resolved = [_ReadyQuestion(*self._with_pos(question)) for question in written]
        known = [question for question in resolved if pos_of(question.target) in POS]
        kept = [question for question in known if not self._is_excluded(question.pair)]
        unknown = len(written) - len(known)
        self.left_out["questions: no part of speech, and not in the corpus"] = unknown
        self.left_out["questions: on the exclusion list"] = len(known) - len(kept)

        allowed = [question for question in written if not self._is_excluded(question.pair)]
        split = WordSplit.of(_graph_links(kept), _graph_links(allowed), self.seed)
        mixed = pd.DataFrame(kept, columns=QUESTION_WORDS).assign(draw=0, item=range(len(kept)))
        drawn = [mixed.assign(questions="mixed")]
        counts = mixed[QUESTION_WORDS].map(self.vocabulary.count_of).to_numpy()
        for band, in_band in self._bands(counts).items():
            drawn.append(mixed[in_band.all(axis=1)].assign(questions=band))
        return self._table(drawn, split), self._synonym_table(_synonym_pairs(kept), split)

    def _with_pos(self, words: Sequence[str]) -> Sequence[str]:
        """Words without a part of speech take the one under which the corpus has most of them."""
        if all(pos_of(word) != "?" for word in words):
            return words

        def support(pos: str) -> tuple[int, int]:
            """How many of the words the corpus has, and then how often."""
            counts = [self.vocabulary.count_of(f"{lemma_of(word)}_{pos}") for word in words]
            return len([count for count in counts if count]), sum(counts)

        best = max(POS, key=support)
        words_in_corpus, _ = support(best)
        return [f"{lemma_of(word)}_{best}" for word in words] if words_in_corpus else words

    @cached_property
    def _excluded_lemmas(self) -> set[frozenset[str]]:
        return {frozenset(pair) for pair in self.exclusions}

    def _is_excluded(self, pair: Pair) -> bool:
        return frozenset(map(lemma_of, pair)) in self._excluded_lemmas

    def _is_frequent(self, word: str) -> bool:
        return self.vocabulary.count_of(word) >= self.settings.min_count

    def _are_alike(self, pair: Pair) -> bool:
        return alike(lemma_of(pair[0]), lemma_of(pair[1]), self.settings.max_form_similarity)

    def _reason_not_to_ask(self, pair: Pair) -> str | None:
        if not all(map(self._is_frequent, pair)):
            return "a word is too rare in the corpus"
        if self._are_alike(pair):
            return "related in form"
        if self._is_excluded(pair):
            return "on the exclusion list"
        return None

    def _target_first(self, pair: Pair) -> Pair:
        """Which word is the target is a coin toss, and not the alphabet's choice."""
        first, second = pair
        (lot,) = mix(stable_ids([f"{first}\t{second}"]), self.seed)
        return (second, first) if int(lot) % 2 else (first, second)

    def _senses(self, word: str) -> int:
        senses = self.dictionary.senses if self.dictionary else {}
        return senses.get(word) or senses.get(f"{lemma_of(word)}_?", 0)

    def _bands(self, counts: np.ndarray) -> dict[str, np.ndarray]:
        """For each frequency band, which of the counts are in it."""
        low, high = self.settings.bands.low, self.settings.bands.high
        return {"low": (counts >= low) & (counts < high), "high": counts >= high}

    def _frequent_words(self, pos: str) -> list[str]:
        vocabulary = self.vocabulary
        qualifies = (vocabulary.counts >= self.settings.min_count) & (vocabulary.pos == pos)
        return [vocabulary.words[row] for row in np.flatnonzero(qualifies)]

    def _pool(self, pos: str, graph: SynonymGraph, split: WordSplit) -> DistractorPool:
        vocabulary, settings = self.vocabulary, self.settings
        frequent = self._frequent_words(pos)
        listed = [word for word in frequent if self._senses(word) or word in split.community]
        words = listed if len(listed) >= SMALLEST_POOL else frequent
        counts = vocabulary.counts[vocabulary.rows(words)]
        return DistractorPool(
            words, counts, graph, settings.search_depth, settings.max_form_similarity
        )

    def _draw_sets(
        self, pool: DistractorPool, word_pairs: list[Pair], synsets: dict[str, list[str]]
    ) -> list[pd.DataFrame]:
        pairs = np.array([pool.numbers(pair) for pair in word_pairs])
        draws = self.settings.draws
        any_word = np.ones(len(pool.words), bool)
        drawn = [
            self._draw_set("mixed", pool, pairs, pool.uniform(pairs, any_word), draws),
            self._draw_set("balanced", pool, pairs, pool.like_answers(pairs), draws),
            self._draw_set("hard", pool, pairs, pool.related(pairs, synsets), draws),
        ]
        for band, in_band in self._bands(pool.counts).items():
            band_pairs = pairs[in_band[pairs].all(axis=1)]
            weights = pool.uniform(band_pairs, in_band)
            drawn.append(self._draw_set(band, pool, band_pairs, weights, draws=1))
        return drawn

    def _draw_set(
        self,
        name: str,
        pool: DistractorPool,
        pairs: np.ndarray,
        weights: DistractorWeights,
        draws: int,
    ) -> pd.DataFrame:
        distractors = [np.zeros((0, DISTRACTORS), int)]
        items = []
        for item, pair in enumerate(tracked(pairs, f"Drawing `{name}`", "questions")):
            target, answer = (pool.words[number] for number in pair)
            random = generator(self.seed, name, target, answer)
            triples = pool.draw(weights(item), draws, random)
            if triples is None:
                self.left_out[f"{name}: too few possible distractors"] += 1
            else:
                distractors.append(triples)
                items.append(item)
        numbers = np.hstack([pairs[items].repeat(draws, axis=0), np.concatenate(distractors)])
        words = np.array(pool.words, object)[numbers]
        return pd.DataFrame(words, columns=QUESTION_WORDS, dtype=object).assign(
            questions=name,
            item=np.repeat(items, draws).astype(int),
            draw=np.tile(np.arange(draws), len(items)),
        )

    def _lookalike_set(self, pos: str, pairs: list[Pair], graph: SynonymGraph) -> pd.DataFrame:
        """Nothing is drawn at random here, so the set has one draw."""
        names = self.vocabulary.names
        words = [word for word in self._frequent_words(pos) if word not in names]
        lookalikes = lookalikes_of(sorted({target for target, _ in pairs}), words, graph.synonyms)
        rows, items = [], []
        for item, (target, answer) in enumerate(pairs):
            if len(lookalikes[target]) < DISTRACTORS:
                self.left_out["lookalike: too few possible distractors"] += 1
            else:
                rows.append([target, answer, *lookalikes[target]])
                items.append(item)
        table = pd.DataFrame(rows, columns=QUESTION_WORDS, dtype=object)
        return table.assign(questions="lookalike", item=np.array(items, int), draw=0)

    def _table(self, drawn: list[pd.DataFrame], split: WordSplit) -> pd.DataFrame:
        table = question_table(drawn, split, self._senses, self.seed)
        if not self.dictionary:
            table["polysemy"] = 0  # unknown, and in no bin
        return with_subset(table, self.settings.subset, self.seed)

    def _synonym_table(self, pairs: list[Pair], split: WordSplit) -> pd.DataFrame:
        """For retrieval: each pair in both directions, where the corpus allows."""
        rows = []
        for first, second in pairs:
            if self._is_excluded((first, second)):
                continue
            for target, synonym in ((first, second), (second, first)):
                if self._is_frequent(target) and synonym in self.vocabulary.index:
                    row = _SynonymRow(
                        target=target,
                        synonym=synonym,
                        pos=pos_of(target),
                        alike=self._are_alike((first, second)),
                        community=split.community[target],
                        half=split.half_of(first, second),
                    )
                    rows.append(row)
        return pd.DataFrame(sorted(rows), columns=_SynonymRow._fields)


def _in_order(pair: Sequence[str]) -> Pair:
    return min(pair), max(pair)


def _synonym_pairs(questions: list[_ReadyQuestion]) -> list[Pair]:
    """The distinct pairs of a target and an answer of one part of speech."""
    pairs = {_in_order(question.pair) for question in questions}
    return sorted((first, second) for first, second in pairs if pos_of(first) == pos_of(second))


def _graph_links(questions: list[_ReadyQuestion]) -> list[Pair]:
    """Each target with its answer, and with itself so that none is left out of the graph."""
    loops = [(question.target, question.target) for question in questions]
    return _synonym_pairs(questions) + loops
