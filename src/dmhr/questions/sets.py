"""The question sets, as one table with a row for each question and draw of distractors."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from dmhr.core.hashing import generator, mix, stable_ids
from dmhr.core.progress import tracked
from dmhr.core.text import lemma_of, pos_of
from dmhr.dictionary.synonyms import Dictionary
from dmhr.questions.columns import CANDIDATES, POS
from dmhr.questions.distractors import Pool, Weights
from dmhr.questions.graph import Pair, SynonymGraph
from dmhr.questions.settings import QuestionSettings
from dmhr.questions.spelling import alike
from dmhr.tokens.vocabulary.words import Vocabulary

# A dictionary with fewer usable words of a part of speech borrows distractors from the corpus.
SMALLEST_POOL = 50
_WORDS = ["target", "answer", "distractor1", "distractor2", "distractor3"]


@dataclass
class QuestionMaker:
    vocabulary: Vocabulary
    dictionary: Dictionary | None
    settings: QuestionSettings
    exclusions: list[Pair] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)

    def from_dictionary(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The questions, and the synonym pairs for retrieval."""
        assert self.dictionary is not None
        self.left_out.update(
            {f"dictionary: {why}": n for why, n in self.dictionary.skipped.items()}
        )
        pairs = sorted({tuple(sorted(self._resolve(pair))) for pair in self.dictionary.pairs})
        self._set_graph(pairs, self.dictionary.pairs)
        askable = [self._directed(pair) for pair in pairs if self._is_askable(pair)]
        frames = []
        for pos in POS:
            if own := [pair for pair in askable if pos_of(pair[0]) == pos]:
                frames += self._sets_of(self._pool(pos), own)
        return self._finish(frames), self._synonyms(pairs)

    def from_ready_made(self, given: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The distractors are the user's, so nothing is redrawn."""
        written = list(given[_WORDS].itertuples(index=False))
        rows = [self._resolve(row) for row in written]
        known = [row for row in rows if pos_of(row[0]) in POS]
        kept = [row for row in known if not self._is_excluded(row[:2])]
        unknown = len(rows) - len(known)
        self.left_out["questions: no part of speech, and not in the corpus"] = unknown
        self.left_out["questions: on the exclusion list"] = len(known) - len(kept)
        pairs = sorted({tuple(sorted(r[:2])) for r in kept if pos_of(r[0]) == pos_of(r[1])})
        asked = [row for row in written if not self._is_excluded(row[:2])]
        self._set_graph(_links_of(kept), _links_of(asked))
        mixed = pd.DataFrame(kept, columns=_WORDS).assign(draw=0, item=range(len(kept)))
        counts = mixed[_WORDS].map(self.vocabulary.count_of).to_numpy()
        frames = [mixed.assign(questions="mixed")]
        for band, inside in self._bands(counts).items():
            frames.append(mixed[inside.all(axis=1)].assign(questions=band))
        return self._finish(frames), self._synonyms(pairs)

    def _set_graph(self, pairs: list[Any], written: list[Pair]) -> None:
        """The split comes from the pairs as `written`, so that every corpus gets the same."""
        self.graph = SynonymGraph(pairs)
        # Where the corpus decides a part of speech, the split goes by lemmas alone.
        untagged = any(pos_of(pair[0]) == "?" for pair in written)

        def node(word: str) -> str:
            return f"{lemma_of(word)}_?" if untagged else word

        split = SynonymGraph({(node(first), node(second)) for first, second in written})
        community = split.communities(self.settings.seed)
        half = split.halves(community, self.settings.seed)
        self.community = {word: community[node(word)] for pair in pairs for word in pair}
        self.half = {word: half[node(word)] for word in self.community}

    def _resolve(self, words: Any) -> tuple[str, ...]:
        """Words without a part of speech take the one under which the corpus has most of them."""
        if all(pos_of(word) != "?" for word in words):
            return tuple(words)

        def support(pos: str) -> tuple[int, int]:
            counts = [self.vocabulary.count_of(f"{lemma_of(word)}_{pos}") for word in words]
            return sum(map(bool, counts)), sum(counts)

        best = max(POS, key=support)
        return tuple(f"{lemma_of(w)}_{best}" if support(best)[0] else w for w in words)

    @cached_property
    def _excluded(self) -> set[frozenset[str]]:
        return {frozenset(pair) for pair in self.exclusions}

    def _is_excluded(self, pair: Any) -> bool:
        return frozenset(map(lemma_of, pair)) in self._excluded

    def _are_alike(self, pair: Any) -> bool:
        return alike(lemma_of(pair[0]), lemma_of(pair[1]), self.settings.max_form_similarity)

    def _is_askable(self, pair: Any) -> bool:
        if min(map(self.vocabulary.count_of, pair)) < self.settings.min_count:
            self.left_out["pairs: a word is too rare in the corpus"] += 1
        elif self._are_alike(pair):
            self.left_out["pairs: related in form"] += 1
        elif self._is_excluded(pair):
            self.left_out["pairs: on the exclusion list"] += 1
        else:
            return True
        return False

    def _directed(self, pair: Any) -> Pair:
        """Which word is the target is a coin toss, and not the alphabet's choice."""
        flip = mix(stable_ids(["\t".join(pair)]), self.settings.seed)[0] & np.uint64(1)
        return pair[::-1] if flip else pair

    def _senses(self, word: str) -> int:
        senses = self.dictionary.senses if self.dictionary else {}
        return senses.get(word) or senses.get(f"{lemma_of(word)}_?", 0)

    def _pool(self, pos: str) -> Pool:
        frequent = self.vocabulary.counts >= self.settings.min_count
        words = [
            self.vocabulary.words[r]
            for r in np.flatnonzero(frequent & (self.vocabulary.pos == pos))
        ]
        listed = [word for word in words if self._senses(word) or word in self.community]
        words = listed if len(listed) >= SMALLEST_POOL else words
        counts = self.vocabulary.counts[self.vocabulary.rows(words)]
        limits = self.settings.search_depth, self.settings.max_form_similarity
        return Pool(words, counts, self.graph, *limits)

    def _bands(self, counts: np.ndarray) -> dict[str, np.ndarray]:
        low, high = self.settings.bands["low"], self.settings.bands["high"]
        return {"low": (counts >= low) & (counts < high), "high": counts >= high}

    def _sets_of(self, pool: Pool, named_pairs: list[Pair]) -> list[pd.DataFrame]:
        assert self.dictionary is not None
        pairs = np.array([pool.numbers(list(pair)) for pair in named_pairs])
        draws, everything = self.settings.draws, np.ones(len(pool.words), bool)
        frames = [
            self._draw("mixed", pool, pairs, pool.uniform(pairs, everything), draws),
            self._draw("balanced", pool, pairs, pool.like_answers(pairs), draws),
            self._draw("hard", pool, pairs, pool.related(pairs, self.dictionary.synsets), draws),
        ]
        for band, inside in self._bands(pool.counts).items():
            own = pairs[inside[pairs].all(axis=1)]
            frames.append(self._draw(band, pool, own, pool.uniform(own, inside), 1))
        return frames

    def _draw(
        self, name: str, pool: Pool, pairs: np.ndarray, weights: Weights, draws: int
    ) -> pd.DataFrame:
        rows, items = [np.zeros((0, 5), int)], []
        for n, pair in enumerate(tracked(pairs, f"Drawing `{name}`", "questions")):
            random = generator(self.settings.seed, name, *(pool.words[word] for word in pair))
            triples = pool.draw(weights(n), draws, random)
            if triples is None:
                self.left_out[f"{name}: too few possible distractors"] += 1
            else:
                rows.append(np.hstack([np.tile(pair, (draws, 1)), triples]))
                items.append(n)
        words = np.array(pool.words, object)[np.vstack(rows)]
        frame = pd.DataFrame(words, columns=_WORDS, dtype=object)
        draw = np.tile(np.arange(draws), len(items))
        return frame.assign(questions=name, item=np.repeat(items, draws).astype(int), draw=draw)

    def _finish(self, frames: list[pd.DataFrame]) -> pd.DataFrame:
        empty = pd.DataFrame({column: [] for column in [*_WORDS, "questions", "item", "draw"]})
        table = pd.concat([f for f in frames if len(f)] or [empty], ignore_index=True)
        codes, distinct = pd.factorize(table[_WORDS].to_numpy(object).ravel())
        seed, codes = self.settings.seed, codes.reshape(-1, len(_WORDS))

        def of_words(describe: Callable[[str], Any]) -> np.ndarray:
            return np.array([describe(word) for word in distinct])

        senses = of_words(lambda word: max(self._senses(word), 1))[codes]
        community = of_words(lambda word: self.community.get(word, -1))[codes[:, :2]]
        correct = generator(seed, "position").integers(4, size=len(table))
        candidates = codes[:, 1:].copy()
        candidates[:, 0] = candidates[np.arange(len(table)), correct]
        candidates[np.arange(len(table)), correct] = codes[:, 1]
        table = table[["questions", "draw", "item"]].assign(
            target=distinct[codes[:, 0]],
            answer=distinct[codes[:, 1]],
            **dict(zip(CANDIDATES, distinct[candidates.T], strict=True)),
            correct=correct,
            pos=of_words(pos_of)[codes[:, 0]],
            # Without a dictionary the level is unknown, and 0 falls in no bin.
            polysemy=senses.sum(axis=1) if self.dictionary else 0,
            most_senses=senses[:, :2].max(axis=1),
            community=community[:, 0],
            answer_community=np.where(community[:, 1] < 0, *community.T),
            half=list(map(self._half_of, distinct[codes[:, :2]].tolist())),
        )
        first = table[(table.questions == "mixed") & (table.draw == 0)]
        shuffled = first.iloc[generator(seed, "subset").permutation(len(first))]
        subset = shuffled.groupby("pos").head(self.settings.subset).sort_index()
        return pd.concat([table, subset.assign(questions="subset")], ignore_index=True)

    def _half_of(self, pair: Any) -> str:
        first, second = self.half.get(pair[0]), self.half.get(pair[1])
        return first if first and first == second else "cut"

    def _synonyms(self, pairs: list[Any]) -> pd.DataFrame:
        rows = [
            (a, b, pos_of(a), self._are_alike(pair), self.community[a], self._half_of(pair))
            for pair in pairs
            if not self._is_excluded(pair)
            for a, b in (pair, pair[::-1])
            if self.vocabulary.count_of(a) >= self.settings.min_count and b in self.vocabulary.index
        ]
        columns = ["target", "synonym", "pos", "alike", "community", "half"]
        return pd.DataFrame(sorted(rows), columns=columns)


def _links_of(questions: list[Any]) -> list[Pair]:
    """Each target with its answer, and with itself so that none is left out of the graph."""
    links = {(min(q[:2]), max(q[:2])) for q in questions if pos_of(q[0]) == pos_of(q[1])}
    return sorted(links) + [(question[0], question[0]) for question in questions]
