"""Proposals for the dictionary that the user has not yet decided on."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache, partial
from itertools import islice

import numpy as np
import pandas as pd

from dmhr.api.models import Models
from dmhr.api.review import Review
from dmhr.api.run import Run
from dmhr.api.words import Resolver, about
from dmhr.core.progress import log
from dmhr.core.text import is_reflexive, lemma_of, plain_verb, pos_of
from dmhr.dictionary.entries import wordnet_pos
from dmhr.errors import InputError
from dmhr.evaluation.results import load_dictionary_pairs
from dmhr.models.neighbours import among, nearest
from dmhr.thesaurus.attachment import Lengths, Synsets
from dmhr.thesaurus.decisions import Decisions
from dmhr.thesaurus.evidence import pairs_of
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.tokens.vocabulary.words import Vocabulary

_SIDES = ["word", "candidate"]


class Proposals:
    """`Experiment` documents these look-ups."""

    def __init__(self, run: Run, words: Resolver, models: Models, review: Review) -> None:
        self._run = run
        self._words = words
        self._models = models
        self._review = review

    def candidates(
        self,
        text: str | Iterable[str] | None = None,
        model: str | None = None,
        top: int = 20,
        pos: str | None = None,
        min_count: int | None = None,
        max_count: int | None = None,
        related: bool = False,
    ) -> pd.DataFrame:
        """Likely synonyms that the dictionary lacks: `top` for each headword, or the best of all.

        With a `model`, they are its neighbours by similarity alone. `related` keeps pairs that
        are related in form, such as aspect pairs.
        """
        pos = _part_of_speech(pos)
        heads = self._headwords(text, pos)
        options = model, top, pos, min_count, max_count, related
        table = self._eligible(heads, *options) if heads else self._eligible_of_all(*options)
        groups = [table[table.word == head] for head in heads] if heads else [table]
        decisions = Decisions(self._review.decisions_file)
        found = pd.concat([_undecided(own, decisions, top) for own in groups])
        first = [
            *_SIDES,
            "similarity",
            *["score"] * ("score" in found),
            "word_count",
            "candidate_count",
        ]
        rest = found.columns.difference([*first, "listed", "related_in_form"], sort=False)
        return found[[*first, *rest]].reset_index(drop=True)

    def _eligible(
        self,
        heads: list[str] | None,
        model: str | None,
        top: int,
        pos: str | None,
        min_count: int | None,
        max_count: int | None,
        related: bool,
    ) -> pd.DataFrame:
        ranked = not model and self._run.files.has("thesaurus")
        table = self._ranked(heads) if ranked else self._similar(heads, model, top)
        if ranked and (reflexive := list(filter(is_reflexive, heads or ()))):
            table = pd.concat([table, self._for_reflexives(reflexive, top)], ignore_index=True)
        table = table.rename(columns={"first": "word", "second": "candidate"})
        if heads is not None:
            turned = table.rename(columns={"word": "candidate", "candidate": "word"})
            table = pd.concat([table, turned]).sort_index(kind="stable")
            table = table[table.word.isin(heads)]
        elif min_count is None:
            min_count = self._run.settings.get("thesaurus", {}).get("min_count")
        counts = [self._counts(table[side]) for side in _SIDES]
        judged = np.array(counts[1:] if heads else counts)
        keep = ((judged >= (min_count or 0)) & (judged <= (max_count or np.inf))).all(axis=0)
        keep &= ~table.listed & (related | ~table.related_in_form)
        table = table.assign(word_count=counts[0], candidate_count=counts[1])[keep]
        return table[table.word.str.endswith(pos)] if pos and len(table) else table

    @cached_property
    def _eligible_of_all(self) -> Callable[..., pd.DataFrame]:
        """Kept, since a reviewer asks for the next proposals after every few decisions."""
        return lru_cache(4)(partial(self._eligible, None))

    def _headwords(self, text: str | Iterable[str] | None, pos: str | None) -> list[str] | None:
        """Of several, one that the corpus lacks is logged and passed over."""
        if text is None:
            return None
        texts, words = [text] if isinstance(text, str) else list(text), []
        for typed in texts:
            try:
                words.append(self._words.in_vocabulary(typed, pos).word)
            except InputError as error:
                if len(texts) == 1:
                    raise
                log.warning("%s", error)
        if not words:
            raise InputError("none of the headwords is in this corpus's vocabulary")
        return list(dict.fromkeys(words))

    def _ranked(self, heads: list[str] | None) -> pd.DataFrame:
        for word in heads or ():
            if word not in self._review.thesaurus.crowding and not is_reflexive(word):
                log.warning("%s is a name, a function word or too rare for the thesaurus.", word)
        sides = [[(side, "in", heads)] for side in ("first", "second")] if heads else None
        return self._review.thesaurus.table("pairs", sides)

    def _counts(self, words: pd.Series) -> np.ndarray:
        rows = self._run.vocabulary.rows(words)
        counts = self._run.vocabulary.counts[rows]
        counts[rows < 0] = list(map(self._run.count_of, words[rows < 0]))
        return counts

    @cached_property
    def _verb_lexicon(self) -> KnownSynsets:
        words = self._models.verbs.words
        counts = np.ones(len(words), int)
        return KnownSynsets(self._review.lexicon.entries, Vocabulary(words, counts, counts, {}, {}))

    def _for_reflexives(self, heads: list[str], top: int) -> pd.DataFrame:
        """They are too few to learn a ranker from, so similarity ranks them."""
        for word in heads:
            self._models.for_words([word], None)
        table = pairs_of(dict(nearest(self._models.verbs, heads, top + 30)))
        listed = list(map(self._verb_lexicon.lists, table["first"], table.second))
        return table.assign(listed=listed).sort_values("similarity", ascending=False, kind="stable")

    def _similar(self, heads: list[str] | None, name: str | None, top: int) -> pd.DataFrame:
        model, names = self._models.load(name), self._run.vocabulary.names
        for word in heads or ():
            self._models.for_words([word], name)
        if heads is None:
            model = among(
                model, [w for w in self._run.vocabulary.most_frequent(5000) if w not in names]
            )
        table = pairs_of(
            dict(nearest(model, heads or model.words, top + 100 if heads else 3, names))
        )
        known = set()
        if self._run.files.has("questions"):
            listed = load_dictionary_pairs(self._run.files.artefact("questions")).map(lemma_of)
            known = set(map(frozenset, listed.itertuples(index=False)))
        lemmas = table[["first", "second"]].map(lemma_of).itertuples(index=False)
        table["listed"] = np.array([frozenset(pair) in known for pair in lemmas], bool)
        return table.sort_values("similarity", ascending=False, kind="stable", ignore_index=True)

    @cached_property
    def _lengths(self) -> Lengths:
        return {}

    def attach(self, text: str, top: int = 5, pos: str | None = None) -> pd.DataFrame:
        """The synsets that a word may belong in, one for each sense, besides its own."""
        resolved = self._words.in_vocabulary(text, _part_of_speech(pos))
        word = resolved.word
        if is_reflexive(word):
            lexicon, model, known, lengths = self._verb_lexicon, self._models.verbs, {}, None
            hidden = {word, plain_verb(word)}
        else:
            lexicon, known = self._review.lexicon, self._review.thesaurus.crowding
            model, lengths = self._models.load(self._review.thesaurus.model), self._lengths
            hidden = {word} | (lexicon.words - known.keys())
        self._models.require_vector(word, model)
        own = [synset for synset, words in lexicon.members.items() if word in words]
        if own:
            log.warning("%s is already in %s.", word, ", ".join(own))
        synsets, rows = Synsets(lexicon, model, pos_of(word), hidden, lengths), []
        if synsets.names:
            (scores,) = synsets.scores([word], np.array([known.get(w, 0) for w in model.words]))
            decided = Decisions(self._review.decisions_file).synsets_of(word)
            for synset, score, alike in islice(synsets.proposals(scores, {*own, *decided}), top):
                rows.append((synset, ", ".join(lexicon.written[synset]), score, ", ".join(alike)))
        return about(pd.DataFrame(rows, columns=["synset", "members", "score", "alike"]), resolved)

    def synsets(self, text: str) -> pd.DataFrame:
        """Those that the dictionary already has the word in."""
        word, lexicon = self._words.in_vocabulary(text).word, self._review.lexicon
        own = (
            (synset, ", ".join(lexicon.written[synset]))
            for synset, lemmas in lexicon.lemmas.items()
            if lemma_of(word) in lemmas and lexicon.letter(synset) in (word[-1].lower(), "u")
        )
        return pd.DataFrame(own, columns=["synset", "members"])

    def new_synsets(
        self, top: int = 20, pos: str | None = None, min_count: int | None = None
    ) -> pd.DataFrame:
        """Groups of mutual synonyms, none of which the dictionary has."""
        table, pos = self._review.thesaurus.table("groups"), _part_of_speech(pos)
        least = self._run.settings["thesaurus"]["min_count"] if min_count is None else min_count
        decisions = Decisions(self._review.decisions_file)
        fitting = (
            row
            for row, words in enumerate(table.words)
            if pos in (None, pos_of(words[0]))
            and min(map(self._run.vocabulary.count_of, words)) >= least
            and not decisions.settles(list(words))
        )
        table = table.iloc[list(islice(fitting, top))]
        return table.assign(words=table.words.map(", ".join)).reset_index(drop=True)


def _part_of_speech(typed: str | None) -> str | None:
    if typed and (letter := wordnet_pos(typed, [])) in "navr":
        return letter.upper()
    if typed:
        raise InputError(f"the part of speech is N, A, V or R, not {typed}")
    return None


def _undecided(pairs: pd.DataFrame, decisions: Decisions, top: int) -> pd.DataFrame:
    sides = [pairs[side].array for side in _SIDES]
    rows = (n for n in range(len(pairs)) if not decisions.settles([side[n] for side in sides]))
    return pairs.iloc[list(islice(rows, top))]
