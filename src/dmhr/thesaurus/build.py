"""From models, the corpus and the dictionary to the stored thesaurus."""

import numpy as np
import pandas as pd

from dmhr.core.files import StrPath
from dmhr.dictionary.synonyms import Entry
from dmhr.models.contexts.coordination import CONTRASTING, COORDINATING, conjuncts
from dmhr.models.model import Model
from dmhr.models.neighbours import among
from dmhr.thesaurus import scoring
from dmhr.thesaurus.evidence import Evidence, of_one_family, pairs_of
from dmhr.thesaurus.groups import synonym_groups
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.ranker import Ranker
from dmhr.thesaurus.settings import ThesaurusSettings
from dmhr.thesaurus.stored import write_thesaurus
from dmhr.tokens.vocabulary.words import Vocabulary

_SHOWN = ["first", "second", "score", "similarity", "coordinated", "contrasted"]


class Builder:
    """`encoders` names those of the model's `parts` that are sentence encoders."""

    def __init__(
        self,
        model: Model,
        parts: dict[str, Model],
        encoders: list[str],
        vocabulary: Vocabulary,
        tokens: list[str],
        entries: list[Entry],
        halves: dict[str, str],
        settings: ThesaurusSettings,
    ) -> None:
        common = [
            w
            for w in vocabulary.most_frequent(len(vocabulary))
            if w not in vocabulary.names and w[0].isalpha()
        ]
        joined = {
            "coordinated": conjuncts(tokens, vocabulary, COORDINATING),
            "contrasted": conjuncts(tokens, vocabulary, CONTRASTING),
        }
        self.evidence = Evidence(among(model, common[: settings.words]), parts, vocabulary, joined)
        self.lexicon = KnownSynsets(entries, vocabulary)
        judge = scoring.PairChecker.of(
            self.lexicon, self.evidence.model.words, vocabulary, halves, settings
        )
        self.ranker = Ranker(list(parts), [name for name in parts if name in encoders])
        self.examples = self.evidence.of(judge.pairs(self.evidence.model))

    def write(self, path: StrPath, facts: dict[str, str]) -> None:
        evidence = self.evidence
        pairs = evidence.of(pairs_of(evidence.near))
        listed = list(map(self.lexicon.lists, pairs["first"], pairs.second))
        pairs["related_in_form"] |= np.array(
            list(map(of_one_family, pairs["first"], pairs.second)), bool
        )
        pairs = pairs.assign(
            score=self.ranker.scores(self.examples, pairs), listed=np.array(listed, bool)
        )
        parts = {f"similarity in {name}": name for name in evidence.parts}
        shown = pairs[[*_SHOWN, *parts, "listed", "related_in_form"]].rename(columns=parts)
        shown = shown.astype(dict.fromkeys(["score", "similarity", *parts.values()], np.float32))
        tables = {
            "pairs": shown.sort_values("score", ascending=False, kind="stable"),
            "groups": synonym_groups(pairs, self.lexicon.words),
            "entries": pd.DataFrame(self.lexicon.entries, columns=list(Entry._fields), dtype=str),
            "examples": self.examples[["first", "second", "listed", "test"]].assign(
                score=scoring.held_out_scores(self.ranker, self.examples)
            ),
        }
        write_thesaurus(path, tables, evidence.model.words, evidence.crowding, facts)
