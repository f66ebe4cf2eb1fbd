"""How the corpus uses a word: its lines, forms, sketch, and differences from another."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from dmhr.api.folder import run_named
from dmhr.api.queries import parse_query
from dmhr.api.run import Run
from dmhr.api.words import Resolver, about
from dmhr.errors import InputError
from dmhr.index import concordance, sketch
from dmhr.index.difference import difference
from dmhr.index.keywords import Text, keywords
from dmhr.index.query.hits import Hits, QueryHits
from dmhr.index.query.parser import is_cql, parse

# A source or `field=value`, several of them, or nothing for the whole corpus.
Where = str | Sequence[str] | None

# A sketch has one link for subjects, which the tensor may divide by the verb's transitivity.
_SUBJECT_LINKS = ("Sb", "Sb_tr", "Sb_intr")


class Usage:
    """`Experiment` documents these look-ups."""

    def __init__(self, run: Run, words: Resolver) -> None:
        self._run = run
        self._words = words

    def concordance(
        self, text: str, top: int, page: int, sort: str, where: Where, as_typed: bool
    ) -> pd.DataFrame:
        index = self._run.index
        part = index.part(where)
        if is_cql(text):
            return about(self._lines(QueryHits(index, parse(text), part), text, top, page, sort))
        query = parse_query(self._words, text, as_typed)
        hits = QueryHits(index, query.pattern(), part)
        if len(query.terms) == 1 and not where and not hits.count():
            self._words.readings(text)  # raises for an unknown word, with guesses at it
        return about(self._lines(hits, str(query), top, page, sort), *query.words)

    def collocation_lines(
        self,
        text: str,
        collocate: str,
        relation: str | None,
        top: int,
        page: int,
        sort: str,
        where: Where,
    ) -> pd.DataFrame:
        index = self._run.index
        part = index.part(where)
        if relation and all(name != relation for name, _ in index.relations):
            raise InputError(f"`{relation}` is not a relation of a sketch")
        word, other = self._words.in_corpus(text), self._words.in_corpus(collocate)
        hits = concordance.collocation_hits(index, word.word, relation, other.word, part)
        query = f"{word.word} with {other.word}"
        if relation:
            query += f" ({relation})"
        return about(self._lines(hits, query, top, page, sort), word, other)

    def forms(self, text: str, where: Where) -> pd.DataFrame:
        word, index = self._words.in_corpus(text), self._run.index
        rows = concordance.forms_of(index, word.word, index.part(where))
        return about(pd.DataFrame(rows, columns=["form", "count"]), word)

    def sketch(
        self, text: str, links: int, top: int, examples: bool, where: Where, min_count: int | None
    ) -> pd.DataFrame:
        self._run.vocabulary.require("syntax")
        word, index = self._words.in_corpus(text), self._run.index
        collocations = sketch.Collocations(index, word.word, index.part(where))
        best = collocations.best(links, top, min_count, self._run.is_name)
        table = pd.DataFrame(collocations.rows(best, examples), columns=sketch.COLUMNS)
        table.insert(list(table).index("logdice") + 1, "lmi", self._lmi(word.word, table))
        return about(table if examples else table.drop(columns="example"), word)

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

    def keywords(self, where: Where, against: Where | Run, top: int, names: bool) -> pd.DataFrame:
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

    def _lines(self, hits: Hits, query: str, top: int, page: int, sort: str) -> pd.DataFrame:
        shown = concordance.page_of(hits, sort, top, page, self._run.recorded.seed)
        rows = [
            (line.left, line.match, line.right, *line.fields.values(), line.sentence)
            for line in concordance.lines_of(hits.index, shown.spans)
        ]
        columns = ["left", "match", "right", *hits.index.fields, "sentence"]
        table = pd.DataFrame(rows, columns=columns, dtype=object)
        table.attrs.update(query=query, total=shown.total)
        return table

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
