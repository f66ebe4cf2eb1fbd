"""The one way from a search and its options to its hits. Every table of hits starts here."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from dmhr.api.plain import Translation, translate
from dmhr.api.run import Run
from dmhr.api.searches import SearchOptions, listed
from dmhr.api.terms import is_phrase, phrase_head
from dmhr.api.words import Resolved, Resolver
from dmhr.core.text import counted
from dmhr.errors import InputError
from dmhr.index import concordance, frequency
from dmhr.index.collocates import HitsNear, HitsWithCollocate, Window
from dmhr.index.dispersion import HitsWithField
from dmhr.index.parts import Subcorpus
from dmhr.index.query import syntax
from dmhr.index.query.hits import Hits, QueryHits
from dmhr.index.query.parser import parse

# A table of collocates is by this and its window, as in `collocate:5,5`.
BY_COLLOCATE = "collocate:"
# Before a field's name, where a token's attribute has the same name.
_OF_DOCUMENT = "doc."
_NEAR_WINDOW = 5


@dataclass(frozen=True)
class Selection:
    """The hits that a user asked for, and what must be said beside their number."""

    hits: Hits
    search: Translation
    description: str
    notes: list[str]
    seed: int
    hits_for_each: float  # how many hits each one of a sample stands for; else 1

    @property
    def tokens(self) -> int:
        """The size of the text that was searched."""
        part = self.hits.part
        return part.tokens if part else len(self.hits.index.token)

    def facts(self, total: int) -> dict[str, Any]:
        """For a table's `attrs`."""
        return {
            "total": total,
            "tokens": self.tokens,
            "query": self.description,
            "cql": self.search.cql,
            "words": list(self.search.words),
            "readings": list(self.search.readings),
            "notes": list(self.notes),
        }


class _Filter(NamedTuple):
    search: Translation
    negated: bool

    def __str__(self) -> str:
        return f"{'not near' if self.negated else 'near'} {self.search.description}"


class Queries:
    def __init__(self, run: Run, words: Resolver) -> None:
        self._run = run
        self._words = words

    def select(self, text: str, options: SearchOptions) -> Selection:
        """The part comes first, then the filters, then the sample, and last the rows."""
        if unknown := options.keys() - SearchOptions.__annotations__.keys():
            raise TypeError(f"a search has no option `{min(unknown)}`")
        index = self._run.index
        part = index.part(options.get("where"))
        filters = self._filters(options)
        window = Window.parse(options.get("near_window", _NEAR_WINDOW))
        if collocate := options.get("collocate"):
            search, hits = self._sketch_row(text, collocate, options.get("relation"), part)
            for other, negated in filters:
                hits = HitsNear(hits, QueryHits(index, parse(other.cql), part), window, negated)
        elif relation := options.get("relation"):
            raise InputError(f"the relation `{relation}` needs a collocate")
        else:
            search = translate(self._words, text, options.get("form", False))
            pattern = parse(search.cql)
            for other, negated in filters:
                pattern = syntax.Near(pattern, parse(other.cql), window.left, window.right, negated)
            hits = QueryHits(index, pattern, part)

        notes = [*search.notes, *(note for each in filters for note in each.search.notes)]
        seed = self._seed(options.get("seed"))
        sampled_rows = listed(options.get("sampled_row"))
        for row in sampled_rows:
            hits = _counted_in_row(hits, row)
        hits_for_each = 1.0
        if (size := options.get("sample")) is not None:
            if size < 1:
                raise InputError("a sample has at least one line")
            hits, total = concordance.sample_of(hits, size, seed)
            if total > size:
                hits_for_each = total / size
                notes.append(f"This is a random sample of {size:,} of {counted(total, 'line')}.")
        rows = listed(options.get("row"))
        for row in rows:
            hits = _counted_in_row(hits, row)
        notes += filter(None, [part.note if part else "", index.left_out_note])
        description = ", ".join([search.description, *map(str, filters), *sampled_rows, *rows])
        return Selection(hits, search, description, notes, seed, hits_for_each)

    def _seed(self, asked: int | None) -> int:
        if asked is not None and asked < 0:
            raise InputError("a seed is a whole number from 0 up")
        return self._run.recorded.seed if asked is None else asked

    def _filters(self, options: SearchOptions) -> list[_Filter]:
        kept, dropped = listed(options.get("near")), listed(options.get("not_near"))
        return [
            *(_Filter(translate(self._words, text), negated=False) for text in kept),
            *(_Filter(translate(self._words, text), negated=True) for text in dropped),
        ]

    def _sketch_row(
        self, text: str, collocate: str, relation: str | None, part: Subcorpus | None
    ) -> tuple[Translation, Hits]:
        """No CQL spells such a row."""
        index = self._run.index
        if relation and all(label.name != relation for label in index.relations):
            raise InputError(f"`{relation}` is not a relation of a sketch")
        phrase = None
        if is_phrase(self._words, text):
            search, phrase = phrase_head(self._run, self._words, text, part)
            name, word = search.description, Resolved(text, phrase.word)
        else:
            word = self._words.in_corpus(text)
            name = word.word
        other = self._words.in_corpus(collocate)
        description = f"{name} with {other.word}"
        if relation:
            description += f" ({relation})"
        hits = concordance.collocation_hits(
            index, word.word, relation or None, other.word, part, phrase
        )
        return Translation("", description, (word, other)), hits


def field_named(by: str) -> str:
    return by.removeprefix(_OF_DOCUMENT)


def _counted_in_row(hits: Hits, row: str) -> Hits:
    """The hits that one row of a table counts. `row` is what the table is by, `=`, and a value."""
    by, equals, value = row.partition("=")
    if not equals:
        raise InputError(f"`{row}` is no row: write it as in lemma=kuća, or date:year=2024")
    if by in frequency.ATTRIBUTES:
        return frequency.HitsWithValue(hits, by, value)
    if by.startswith(BY_COLLOCATE):
        return HitsWithCollocate(hits, value, Window.parse(by.removeprefix(BY_COLLOCATE)))
    return HitsWithField(hits, field_named(by), value)
