"""The senses that are proposed for a word, and the queue of words that the dictionary lacks."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import pandas as pd

from dmhr.api.proposals import Proposals, part_of_speech
from dmhr.api.review import Review
from dmhr.api.review_input import one_line
from dmhr.api.run import Run
from dmhr.api.synset_texts import SynsetTexts
from dmhr.api.words import Resolved, Resolver, about
from dmhr.core.progress import log
from dmhr.core.text import lemma_of, pos_of
from dmhr.errors import InputError
from dmhr.thesaurus.attachment import Proposal
from dmhr.thesaurus.decisions.decision import untagged
from dmhr.thesaurus.revised.dictionary import AutomaticSense

_FULL_SCORE = 100
_COLUMNS = ["synset", "members", "score", "alike", "word", "english", "gloss", "hypernyms"]


class _Sense(NamedTuple):
    word: str
    proposal: Proposal


class Senses:
    """`Experiment` documents these look-ups. Without links, `unlinked` makes the proposals."""

    def __init__(self, run: Run, words: Resolver, review: Review, unlinked: Proposals) -> None:
        self._run, self._words, self._review, self._unlinked = run, words, review, unlinked

    def attach(self, text: str | None, top: int, pos: str | None) -> pd.DataFrame:
        links = self._review.links
        if text is None:
            queue = islice(self._queue(part_of_speech(pos)), top)
            return about(self._table(queue, is_checked=links is not None))
        resolved = self.resolve(text, pos)
        word = resolved.word
        settled = self._settled_for(word)
        if links is None or word not in links.rows_by_word:
            if links:
                log.warning("%s has no links, so these scores are not probabilities.", word)
            proposals = islice(self._unlinked.synsets_for(word, settled), top)
            senses: Iterator[_Sense] = (_Sense(word, proposal) for proposal in proposals)
            return about(self._table(senses, is_checked=False), resolved)
        senses = self._linked(links.senses.iloc[links.rows_by_word[word]])
        undecided = (sense for sense in senses if sense.proposal.synset not in settled)
        return about(self._table(islice(undecided, top), is_checked=True), resolved)

    def resolve(self, text: str, pos: str | None = None) -> Resolved:
        """A headword of the models, or a linked term in its dictionary form."""
        links = self._review.links
        term = f"{untagged(one_line(text)).lower()}_N"
        if links and " " in term and term in links.rows_by_word:
            return Resolved(text, term)
        return self._words.for_model(text, "headword", part_of_speech(pos))

    def _settled_for(self, word: str) -> set[str]:
        synsets = self._review.revised().having(lemma_of(word), pos_of(word))
        present_in = [synset.name for synset in synsets]
        if present_in:
            shown = ", ".join(map(self._review.lexicon.shown_id, present_in))
            log.warning("%s is already in %s.", word, shown)
        return set(present_in).union(self._review.ledger.standing().synsets_of(word))

    def _linked(self, senses: pd.DataFrame) -> Iterator[_Sense]:
        lexicon = self._review.lexicon
        for word, ili, probability in zip(senses.word, senses.ili, senses.probability, strict=True):
            yield _Sense(word, Proposal(lexicon.find(ili) or ili, _FULL_SCORE * probability, []))

    def _of_missing_words(self) -> Iterator[_Sense]:
        """Likeliest first, whatever has been decided."""
        links = self._review.links
        if links is None:
            return (_Sense(*sense) for sense in self._unlinked.senses_by_synonyms())
        is_frequent = links.senses["count"] >= (self._run.recorded.thesaurus_min_count or 0)
        return self._linked(links.senses[links.senses.missing & is_frequent])

    def _queue(self, pos: str | None) -> Iterator[_Sense]:
        standing, revised = self._review.ledger.standing(), self._review.revised()
        passed = set()
        for sense in self._of_missing_words():
            word = sense.word
            if word in passed or pos not in (None, pos_of(word)):
                continue
            if standing.is_skipped(word) or revised.having(lemma_of(word), pos_of(word)):
                passed.add(word)
            elif sense.proposal.synset not in standing.synsets_of(word):
                passed.add(word)
                yield sense

    def _table(self, senses: Iterable[_Sense], is_checked: bool) -> pd.DataFrame:
        texts, lexicon = SynsetTexts(self._review), self._review.lexicon
        rows = []
        for word, proposal in senses:
            alike = ", ".join(map(lexicon.shown_id, proposal.alike))
            proposed = {"word": word, "score": float(proposal.score), "alike": alike}
            rows.append(texts.of(proposal.synset)._asdict() | proposed)
        table = pd.DataFrame(rows, columns=_COLUMNS)
        table.attrs["checked"] = is_checked
        return table

    def find(self, text: str, pos: str | None, top: int) -> pd.DataFrame:
        return SynsetTexts(self._review).find(text, part_of_speech(pos), top)

    def automatic_senses(self, least_score: float) -> Iterator[AutomaticSense]:
        """For a draft: the likely senses of missing words."""
        if not 0 <= least_score <= _FULL_SCORE:
            raise InputError(f"a draft's least score is from 0 to {_FULL_SCORE}, not {least_score}")
        for word, proposal in self._of_missing_words():
            if proposal.score < least_score:
                break
            yield AutomaticSense(word, proposal.synset, proposal.score / _FULL_SCORE)
