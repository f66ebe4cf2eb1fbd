"""The members of `Experiment` that search the corpus, and count what they find."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypedDict, Unpack

from dmhr.api.run import Run
from dmhr.api.words import Resolver

if TYPE_CHECKING:
    import pandas as pd

    from dmhr.api.queries import Queries
    from dmhr.api.sheets import Rows

Texts = str | Sequence[str] | None
_NARROWING_STEPS = ("near", "not_near", "sampled_row", "sample", "row")


def listed(texts: Texts) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts or [])


class Narrowing(TypedDict, total=False):
    """The keywords that narrow any search. They apply in this order."""

    near: Texts  # keep the hits that have a hit of each of these searches beside them
    not_near: Texts  # drop the hits that have one
    near_window: int | str  # tokens on each side, 5 by default; or left and right, as in "3,0"
    sampled_row: Texts  # as `row`, but before the sample, which is then drawn from that row
    sample: int | None  # so many of the hits at random
    seed: int | None  # by default the experiment's
    row: Texts  # the hits that a table's row counts: its `attrs["by"]`, `=`, and the row's value


class SearchOptions(Narrowing, total=False):
    where: Texts
    form: bool  # words stand only for the forms that were typed
    collocate: str | None  # the hits of this row of the word's sketch
    relation: str | None


class Searches:
    """A search is a word, a phrase that may have `*`, `?` and `|`, or CQL.

    Each table's `attrs` has the `total` of hits, the `tokens` of the text that was searched, the
    `query` in words, its `cql`, and `notes` that belong beside any figure that is quoted.
    """

    run: Run
    words: Resolver

    @cached_property
    def _queries(self) -> Queries:
        from dmhr.api.queries import Queries

        return Queries(self.run, self.words)

    def cql(self, text: str, form: bool = False) -> str:
        """A plain search as CQL, which finds the same lines.

        >>> run.cql("kuć*|stan", form=True)
        '([lc="kuć.*"] | [lc="stan"])'
        """
        from dmhr.api.plain import translate

        return translate(self.words, text, form).cql

    def concordance(
        self,
        text: str,
        top: int | None = 20,
        page: int = 1,
        sort: str = "corpus",
        where: Texts = None,
        form: bool = False,
        collocate: str | None = None,
        relation: str | None = None,
        context: int = 0,
        **narrowing: Unpack[Narrowing],
    ) -> pd.DataFrame:
        """A page of a search's lines, or all of them if `top` is None.

        A lemma finds all its forms, unless `form` is set. With a `collocate`, these are the lines
        of a sketch's row. `context` adds so many sentences on each side.

        >>> lines = run.concordance("kuća", top=3, sort="good")
        >>> len(lines), lines.attrs["total"] > 3, lines.attrs["query"], lines.attrs["cql"]
        (3, True, 'kuća_N', '[headword="kuća_N"]')
        >>> run.concordance("kuć*", not_near="kupiti", sample=2).attrs["total"]
        2
        """
        import pandas as pd

        lines = self.lines(
            text,
            top,
            page,
            sort,
            context,
            where=where,
            form=form,
            collocate=collocate,
            relation=relation,
            **narrowing,
        )
        table = pd.DataFrame(lines.rows, columns=lines.columns, dtype=object)
        table.attrs = lines.attrs
        return table

    def lines(
        self,
        text: str,
        top: int | None = None,
        page: int = 1,
        sort: str = "corpus",
        context: int = 0,
        **options: Unpack[SearchOptions],
    ) -> Rows:
        """The same lines, made as they are read, so that millions need little memory.

        >>> lines = run.lines('[lemma="kuća"]')
        >>> lines.columns[:3], sum(1 for row in lines.rows) == lines.size == lines.attrs["total"]
        (['left', 'match', 'right'], True)
        """
        from dmhr.api import hit_tables

        return hit_tables.lines(self._queries.select(text, options), top, page, sort, context)

    def frequency(
        self, text: str, by: str = "lemma", top: int | None = None, **options: Unpack[SearchOptions]
    ) -> pd.DataFrame:
        """The hits counted by an attribute such as `word`, by a field, or by `date:month`.

        For a field, `per_million` is of that value's own text. `attrs["rows"]` counts all rows.

        >>> table = run.frequency("kuća", by="lc")
        >>> list(table.columns)
        ['value', 'count', 'per_million']
        >>> opened = run.concordance("kuća", row=f"lc={table.value[0]}")
        >>> opened.attrs["total"] == int(table["count"][0])
        True
        """
        from dmhr.api import hit_tables

        return hit_tables.frequency(self._queries.select(text, options), by, top)

    def collocates(
        self,
        text: str,
        window: int | str = 5,
        top: int | None = 20,
        min_count: int | None = None,
        pos: str | None = None,
        **options: Unpack[SearchOptions],
    ) -> pd.DataFrame:
        """The words within a window of the hits, by logDice. A count is a number of lines.

        >>> table = run.collocates("kuća", window="0,2", pos="V")
        >>> list(table.columns), table.attrs["by"]
        (['word', 'count', 'logdice'], 'collocate:0,2')
        """
        from dmhr.api import hit_tables

        selection = self._queries.select(text, options)
        return hit_tables.collocates(selection, window, top, min_count, pos)

    def wordlist(
        self,
        pos: str | None = None,
        match: str | None = None,
        top: int | None = 20,
        where: Texts = None,
        **narrowing: Unpack[Narrowing],
    ) -> pd.DataFrame:
        """The commonest words. `match` is for the lemma: `*ica`, or a regular expression.

        >>> table = run.wordlist(pos="N", match="kuć?")
        >>> list(table.columns), table.word.tolist()
        (['word', 'count', 'per_million', 'documents'], ['kuća_N'])
        """
        from dmhr.api import hit_tables

        query = hit_tables.word_list_query(pos, match)
        selection = self._queries.select(query, {"where": where, **narrowing})
        is_narrowed = any(narrowing.get(name) for name in _NARROWING_STEPS)
        return hit_tables.wordlist(selection, top, is_narrowed)
