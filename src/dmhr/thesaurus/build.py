"""From models, the corpus and the dictionary to the stored thesaurus."""

import numpy as np
import pandas as pd

from dmhr.config.evaluation import ThesaurusSettings
from dmhr.core.files import StrPath
from dmhr.dictionary.model import Entry, WordnetFile
from dmhr.models.contexts.coordination import CONTRASTING, COORDINATING, conjuncts
from dmhr.models.model import Model
from dmhr.thesaurus import scoring
from dmhr.thesaurus.evidence import Evidence
from dmhr.thesaurus.groups import synonym_groups
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.ranker import Ranker
from dmhr.thesaurus.stored import write_thesaurus
from dmhr.tokens.vocabulary.words import Vocabulary

_STORED_EVIDENCE = ["first", "second", "score", "similarity", "coordinated", "contrasted"]


class ThesaurusBuilder:
    """The model and its `parts` have only the thesaurus's words.

    `encoders` names those of the parts that are sentence encoders.
    """

    def __init__(
        self,
        model: Model,
        parts: dict[str, Model],
        encoders: list[str],
        vocabulary: Vocabulary,
        tokens: list[str],
        lexicon: KnownSynsets,
        halves: dict[str, str],
        settings: ThesaurusSettings,
        seed: int,
    ) -> None:
        coordinated, contrasted = conjuncts(tokens, vocabulary, COORDINATING, CONTRASTING)
        joined = {"coordinated": coordinated, "contrasted": contrasted}
        self.evidence = Evidence(model, parts, vocabulary, joined)
        self.lexicon = lexicon
        checker = scoring.PairChecker.of(
            self.lexicon, self.evidence.model.words, vocabulary, halves, settings, seed
        )
        self.ranker = Ranker(list(parts), [name for name in parts if name in encoders])
        self.examples = self.evidence.of(checker.pairs(self.evidence.model))

    def write(self, path: StrPath, facts: dict[str, str], source: WordnetFile | None) -> None:
        pairs, words = self._scored_pairs(), self.evidence.model.words
        held_out = scoring.held_out_scores(self.ranker, self.examples)
        tables = {
            "pairs": self._as_stored(pairs),
            "groups": synonym_groups(pairs, set(filter(self.lexicon.has, words))),
            "entries": pd.DataFrame(self.lexicon.entries, columns=list(Entry._fields), dtype=str),
            "examples": self.examples[["first", "second", "listed", "test"]].assign(score=held_out),
        }
        write_thesaurus(path, tables, words, self.evidence.crowding, facts, source)

    def _scored_pairs(self) -> pd.DataFrame:
        """Each word with each of its nearest neighbours."""
        pairs = self.evidence.of(self.evidence.near_pairs())
        listed = list(map(self.lexicon.covers, pairs["first"].tolist(), pairs.second.tolist()))
        return pairs.assign(
            score=self.ranker.scores(self.examples, pairs),
            listed=np.array(listed, bool),
        )

    def _as_stored(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """Best first, with the evidence that users see. A part's similarity has the part's name."""
        parts = list(self.evidence.parts)
        pairs = pairs.assign(**{part: pairs[f"similarity in {part}"] for part in parts})
        stored = pairs[_STORED_EVIDENCE + parts + ["listed", "related_in_form"]]
        stored = stored.astype(dict.fromkeys(["score", "similarity", *parts], np.float32))
        return stored.sort_values("score", ascending=False, kind="stable")


def common_words(vocabulary: Vocabulary) -> list[str]:
    """The words that start with a letter and are not names, most frequent first."""
    by_frequency = vocabulary.most_frequent(len(vocabulary))
    return [word for word in by_frequency if word not in vocabulary.names and word[0].isalpha()]
