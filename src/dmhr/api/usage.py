"""How the corpus uses a word: its forms, sketch, and differences from another."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from dmhr.api.folder import run_named
from dmhr.api.run import Run
from dmhr.api.terms import is_phrase, phrase_head
from dmhr.api.words import Resolved, Resolver, about
from dmhr.errors import InputError
from dmhr.index import concordance, sketch
from dmhr.index.difference import difference
from dmhr.index.keywords import Text, keywords

# A source or `field=value`, several of them, or nothing for the whole corpus.
Where = str | Sequence[str] | None

# A sketch has one link for subjects, which the tensor may divide by the verb's transitivity.
_SUBJECT_LINKS = ("Sb", "Sb_tr", "Sb_intr")


class Usage:
    """`Experiment` documents these look-ups."""

    def __init__(self, run: Run, words: Resolver) -> None:
        self._run = run
        self._words = words

    def forms(self, text: str, where: Where) -> pd.DataFrame:
        word, index = self._words.in_corpus(text), self._run.index
        rows = concordance.forms_of(index, word.word, index.part(where))
        return about(pd.DataFrame(rows, columns=["form", "count"]), word)

    def sketch(
        self, text: str, links: int, top: int, examples: bool, where: Where, min_count: int | None
    ) -> pd.DataFrame:
        self._run.vocabulary.require("syntax")
        index = self._run.index
        part, phrase = index.part(where), None
        if is_phrase(self._words, text):
            _, phrase = phrase_head(self._run, self._words, text, part)
            word = Resolved(text, phrase.word)
        else:
            word = self._words.in_corpus(text)
        collocations = sketch.Collocations(index, word.word, part, phrase)
        best = collocations.best(links, top, min_count, self._run.is_name)
        table = pd.DataFrame(collocations.rows(best, examples), columns=sketch.COLUMNS)
        table.insert(list(table).index("logdice") + 1, "lmi", self._lmi(word.word, table))
        table = about(table if examples else table.drop(columns="example"), word)
        table.attrs["of"] = text if phrase else word.word
        return table

    def difference(
        self, first: str, second: str, top: int, links: int, where: Where
    ) -> pd.DataFrame:
        self._run.vocabulary.require("syntax")
        (one, other), index = self._words.pair_in_corpus(first, second), self._run.index
        table = difference(index, (one.word, other.word), index.part(where), links, top)
        table = table.assign(
            lmi_first=self._lmi(one.word, table), lmi_second=self._lmi(other.word, table)
        )
        return about(table, one, other)

    def keywords(
        self, where: Where, against: Where | Run, top: int | None, names: bool
    ) -> pd.DataFrame:
        index = self._run.index
        if not where and not against:
            where = index.documents.source.iloc[0]
        focus = Text.of(index, index.counts_in(index.part(where)))
        if isinstance(against, Run):
            reference = Text.of_another(index, against.index)
            reference_name = against.folder.name
        elif against:
            reference = Text.of(index, index.counts_in(index.part(against)))
            reference_name = _name_of(against)
        else:
            reference = Text.of(index, index.counts - focus.counts)
            reference_name = "the rest"
        top = len(index.words) if top is None else top
        table = keywords(index, focus, reference, top, None if names else self._run.is_name)
        table.attrs["of"] = _name_of(where) if where else self._run.folder.name
        table.attrs["against"] = reference_name
        return table

    def names_an_experiment(self, against: Sequence[str]) -> bool:
        sources = set(self._run.index.documents.source.unique())
        others = [text for text in against if "=" not in text and text not in sources]
        if not any(run_named(text) for text in others):
            return False
        if len(against) > 1:
            raise InputError("keywords are against one experiment, or against parts of this one")
        return True

    def _lmi(self, word: str, table: pd.DataFrame) -> list[float]:
        """The score of each row's tuple in the papers' tensor, where the tensor has it."""
        tensor, best_scores = self._run.tensor, []
        word, *collocates = self._run.papers_words([word, *table.word])
        for link, collocate in zip(table.link, collocates, strict=True):
            tensor_links = {link.replace("Sb", subject, 1) for subject in _SUBJECT_LINKS}
            scores = [tensor.score_of(word, tensor_link, collocate) for tensor_link in tensor_links]
            best_scores.append(float(np.fmax.reduce(scores)))
        return best_scores


def _name_of(part: str | Sequence[str]) -> str:
    return part if isinstance(part, str) else ", ".join(part)
