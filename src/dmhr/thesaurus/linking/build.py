"""From the corpus's words, the dictionary and the English wordnet to the stored links."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from dmhr.core.progress import tracked
from dmhr.core.text import is_reflexive, lemma_of, pos_of
from dmhr.errors import Unavailable
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.linking import scoring
from dmhr.thesaurus.linking.candidates import CandidateFinder, Candidates
from dmhr.thesaurus.linking.concepts import Concepts, Encode, EnglishSide
from dmhr.thesaurus.linking.known import Filling, entry_key
from dmhr.thesaurus.linking.ranker import SenseRanker, require_examples
from dmhr.thesaurus.linking.translations import Bilingual, Translator
from dmhr.thesaurus.linking.words import CorpusWords, Words, is_term
from dmhr.thesaurus.scoring import NAME, attachment_table, lots
from dmhr.thesaurus.stored import Thesaurus
from dmhr.tokens.vocabulary.words import Vocabulary

_LEAST_TERM_COUNT = 5
_STORED_SENSES = 12  # of each word
_LEAST_TRANSLATION_COSINE = 0.5
# The baselines of linking.tsv, and the one feature by which each ranks.
_BASELINES = {"ENGLISH-ONLY": "share by rank", "CROATIAN-ONLY": "centre"}
_WHOLLY_HIDDEN = f"{NAME}, whole synsets hidden"


@dataclass
class _Gathered:
    candidates: list[Candidates] = field(default_factory=list)
    with_synsets_hidden: list[Candidates] = field(default_factory=list)
    translations: list[pd.DataFrame] = field(default_factory=list)


def words_to_link(
    thesaurus: Thesaurus, vocabulary: Vocabulary, terms: dict[str, int]
) -> dict[str, int]:
    """With their counts: the thesaurus's words, and the frequent terms that are not names."""
    counts = {word: vocabulary.count_of(word) for word in thesaurus.crowding}
    for term, count in terms.items():
        if term.islower() and is_term(f"{term}_N") and count >= _LEAST_TERM_COUNT:
            counts[f"{term}_N"] = count
    return counts


class Linker:
    """One ranker learns from the dev half. It makes the proposals, and the test half checks it."""

    def __init__(self, corpus: CorpusWords, lexicon: KnownSynsets, seed: int) -> None:
        self._corpus, self._lexicon, self._seed = corpus, lexicon, seed

    @cached_property
    def _entered(self) -> set[str]:
        terms = filter(is_term, self._corpus.counts)
        entered_terms = {term for term in terms if self._lexicon.synsets_with(lemma_of(term), "n")}
        return entered_terms | (self._lexicon.words & self._corpus.counts.keys())

    @cached_property
    def _test_half(self) -> set[str]:
        """A word that the questions do not place gets its half by lot."""
        words = list(self._corpus.counts)
        coins = lots([f"half of {word}" for word in words], 2, self._seed)
        by_lot = {word: "test" if coin else "dev" for word, coin in zip(words, coins, strict=True)}
        return {word for word in words if self._corpus.halves.get(word, by_lot[word]) == "test"}

    @cached_property
    def _checked(self) -> set[str]:
        """The words whose senses are taken as known.

        Most terms name no concept of the wordnet. So those that the dictionary lacks count as
        having no right candidate, which makes a term's probability a lower bound.
        """
        return self._entered.union(filter(is_term, self._corpus.counts))

    @cached_property
    def _taught(self) -> set[str]:
        def key(word: str) -> tuple[str, str]:
            return entry_key(lemma_of(word), pos_of(word), self._lexicon), pos_of(word)

        test_keys = set(map(key, self._checked & self._test_half))
        return {word for word in self._checked if key(word) not in test_keys}

    @cached_property
    def _asked(self) -> list[str]:
        counts, least = self._corpus.counts, self._corpus.min_count
        words = self._entered & self._test_half
        return sorted(word for word in words if counts[word] >= least or is_term(word))

    @cached_property
    def _frequent_with_synonym(self) -> set[str]:
        counts, least = self._corpus.counts, self._corpus.min_count
        groups = (members for members in self._lexicon.members.values() if len(members) > 1)
        return {word for word in set().union(*groups) if counts.get(word, 0) >= least}

    @cached_property
    def _asked_to_attach(self) -> list[str]:
        """The same words as the baselines of attachment.tsv get."""
        placed = (word for word in self._asked if word in self._corpus.halves or is_reflexive(word))
        return [word for word in placed if word in self._frequent_with_synonym]

    def require_examples(self) -> None:
        """Raise `Unavailable` before anything is read or encoded in vain."""
        links, members = self._lexicon.ili_by_synset, self._lexicon.members
        if not self._corpus.model.is_dense:
            raise Unavailable("linking needs a thesaurus that is made from a dense model")
        linked = (word for synset in links for word in members.get(synset, []))
        require_examples(sum(word in self._taught for word in linked))

    def tables(
        self, english: EnglishSide, encode: Encode, bilingual: Bilingual
    ) -> dict[str, pd.DataFrame]:
        """Those that `Links` reads."""
        gathered = _Gathered()
        tags = {pos_of(word) for word in self._corpus.counts if not is_term(word)}
        for pos in tracked(sorted(tags), "Linking", "word classes"):
            self._gather(pos, english, encode, bilingual, gathered)
        ranker = self._trained(gathered.candidates)
        pairs = _scored(gathered.candidates, ranker)
        senses = self._senses(pairs, english.wordnet.column("ili"))
        tested = pairs[pairs.word.isin(self._checked & self._test_half)]
        is_scored = tested.word.isin(self._asked) | tested.word.map(is_term).astype(bool)
        attached = scoring.hit_rates(
            tested[tested.comparable], "probability", self._asked_to_attach
        )
        return {
            "senses": senses,
            "translations": pd.concat(gathered.translations).sort_values("cosine", kind="stable"),
            "attachment": attachment_table({NAME: attached}),
            "linking": self._linking_table(tested, _scored(gathered.with_synsets_hidden, ranker)),
            "link_precision": scoring.precision_table(tested[is_scored]),
            "link_counts": scoring.count_table(senses, self._corpus.min_count),
        }

    def _gather(
        self, pos: str, english: EnglishSide, encode: Encode, bilingual: Bilingual, into: _Gathered
    ) -> None:
        if not english.has_concepts(pos):
            return
        words, concepts = Words.of(self._corpus, pos, encode), Concepts(english, pos)
        translator = Translator(words, concepts, bilingual)
        filling = Filling(self._lexicon, words, concepts)
        finder = CandidateFinder(filling, translator, self._frequent_with_synonym, self._seed)
        into.candidates += finder.of_entered(np.ones(len(words.words), bool))
        into.candidates += finder.of_missing()
        is_asked = pd.Index(words.words).isin(self._asked)
        into.with_synsets_hidden += finder.of_entered(is_asked, hide_synsets=True)
        nearest = {
            "lemma": translator.lemmas,
            "word": np.array(words.words, object)[translator.best_words],
            "cosine": translator.best_cosines,
        }
        is_near = translator.best_cosines >= _LEAST_TRANSLATION_COSINE
        into.translations.append(pd.DataFrame(nearest)[is_near])

    def _trained(self, candidates: list[Candidates]) -> SenseRanker:
        features, right = [pd.DataFrame()], [pd.Series(dtype=bool)]
        for batch in candidates:
            is_taught = batch.pairs.word.isin(self._taught)
            features.append(batch.features[is_taught])
            right.append(batch.pairs.right[is_taught])
        return SenseRanker(pd.concat(features), pd.concat(right), self._seed)

    def _senses(self, pairs: pd.DataFrame, ilis: list[str]) -> pd.DataFrame:
        senses = scoring.best_first(pairs[~pairs.right], "probability", _STORED_SENSES)
        known = self._entered.union(filter(self._lexicon.has, self._corpus.counts))
        senses = senses[["word", "row", "probability"]].assign(
            count=senses.word.map(self._corpus.counts),
            missing=~senses.word.isin(known),
            ili=np.array(ilis, object)[senses.row],
        )
        return senses.assign(exists=senses.ili.isin(set(self._lexicon.ili_by_synset.values())))

    def _linking_table(self, tested: pd.DataFrame, wholly_hidden: pd.DataFrame) -> pd.DataFrame:
        scores = {NAME: scoring.hit_rates(tested, "probability", self._asked)}
        if len(wholly_hidden):
            scores[_WHOLLY_HIDDEN] = scoring.hit_rates(wholly_hidden, "probability", self._asked)
        for name, feature in _BASELINES.items():
            scores[name] = scoring.hit_rates(tested, feature, self._asked)
        return attachment_table(scores)


def _scored(candidates: Iterable[Candidates], ranker: SenseRanker) -> pd.DataFrame:
    tables = [
        pd.concat([pairs, features[list(_BASELINES.values())].astype(float)], axis=1).assign(
            probability=ranker.probabilities(features)
        )
        for pairs, features in candidates
    ]
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()
