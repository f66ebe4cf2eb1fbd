"""How the corpus uses a word: its lines, forms, sketch, and differences from another."""

from functools import cached_property

import numpy as np
import pandas as pd

from dmhr.api import sketches
from dmhr.api.examples import Examples
from dmhr.api.search import cleaned
from dmhr.api.words import Words
from dmhr.core.progress import log
from dmhr.core.storage import skip_reason
from dmhr.core.text import is_reflexive, lemma_of, plain_verb, pos_of
from dmhr.corpus.tokenise import split_text
from dmhr.errors import InputError
from dmhr.index import concordance, sketch
from dmhr.index.concordance import Term
from dmhr.index.difference import difference
from dmhr.index.keywords import Text, keywords
from dmhr.index.reflexives import MOSTLY
from dmhr.tensor.tensor import Tensor

_TAGS = "NAVRPSCMQIYXZ"


class Usage(Words):
    """`where` limits a look-up to a source, or to documents with `field=value`."""

    @cached_property
    def tensor(self) -> Tensor:
        return Tensor.load(self.files.artefact("tensor"))

    @cached_property
    def is_name(self) -> np.ndarray:
        """For each word of the corpus index."""
        return self.index.among(self.vocabulary.names)

    @property
    def has_tensor(self) -> bool:
        return self.files.has("tensor") and not skip_reason(self.files.artefact("tensor"))

    def as_used(self, word: str) -> str:
        """`smijati se` for a verb that is hardly ever without its `se`."""
        reflexive = f"{lemma_of(word)} se_V"
        if pos_of(word) == "V" and self.index.count_of(reflexive) > MOSTLY * self.index.count_of(
            word
        ):
            return reflexive
        return word

    def entry(self, text: str, pos: str | None = None) -> str:
        """The word of the corpus index that a text stands for. It may be too rare for models."""
        if not self.search.readings(text) and (rare := self.with_lemma(text)):
            return rare[0]
        word = self.word(text, pos)
        if "_" in text:
            return word
        if (used := self.as_used(word)) == word:
            if pos_of(word) == "V" and (count := self.index.count_of(f"{lemma_of(word)} se_V")):
                log.warning("`%s se` is apart from it, with %d uses.", lemma_of(word), count)
            return word
        log.warning("Showing %s. For the verb without `se`, ask for %s.", used, word)
        return used

    def with_lemma(self, text: str) -> list[str]:
        """Words of any frequency, the commonest first."""
        tagged = text[-2:-1] == "_" and text[-1].upper() in _TAGS
        lemma, tags = (text[:-2], text[-1].upper()) if tagged else (text, _TAGS)
        counts = {
            word: self.index.count_of(word) for word in (f"{cleaned(lemma)}_{t}" for t in tags)
        }
        return sorted(filter(counts.get, counts), key=lambda word: -counts[word])

    def concordance(
        self,
        text: str,
        top: int = 20,
        page: int = 1,
        sort: str = "corpus",
        where: str | None = None,
        form: bool = False,
        collocate: str | None = None,
        relation: str | None = None,
    ) -> pd.DataFrame:
        """A lemma finds all its forms, unless `form` is set. With a `collocate`, a sketch row.

        `attrs["total"]` counts the lines of all pages, and `attrs["query"]` says what was sought.
        """
        index = self.index
        part = index.part(where)
        if relation and (not collocate or all(name != relation for name, _ in index.relations)):
            raise InputError(f"`{relation}` needs a collocate, and must be a relation of a sketch")
        if collocate:
            word, other = self.entry(text), self.entry(collocate)
            hits = concordance.find_collocation(index, word, relation, other, part)
            query = f"{word} with {other}" + (f" ({relation})" if relation else "")
        else:
            terms = self._terms(text, form)
            hits = concordance.find(index, terms, part)
            query = " ".join(f'"{term.form}"' if term.form else term.words[0] for term in terms)
            if len(terms) == 1 and not len(hits.start) and not where:
                self.readings(text)  # raises, with its guesses
        table = concordance.lines(index, hits, sort, top, page, self.run["settings"]["seed"])
        table.attrs["query"] = query
        return table

    def _terms(self, text: str, form: bool) -> list[Term]:
        if text[-2:-1] == "_" and len(words := self.with_lemma(text)) == 1:
            return [Term(words)]
        found = [] if form else self.search.readings(text)
        if found and (is_reflexive(found[0]) or lemma_of(found[0]) == cleaned(text)):
            return [Term([self.entry(text)])]
        terms = []
        for run in text.split() or [""]:
            if run[-2:-1] == "_" and (words := self.with_lemma(run)):
                terms.append(Term(words))
                continue
            for token in (own for sentence in split_text(run) for own in sentence.forms):
                words = [] if form or not token[0].isalpha() else self.with_lemma(token)
                likeliest = self.search.readings(token)[:1] if words else []
                # A form that is a rare word's lemma too, as `kuće` may be, is meant as a form.
                as_lemma = words and set(likeliest) <= set(words)
                terms.append(Term(words) if as_lemma else Term([], cleaned(token)))
        if not 0 < len(terms) <= 20:
            raise InputError("give a word, or a phrase of up to 20 words")
        return terms

    def forms(self, text: str, where: str | None = None) -> pd.DataFrame:
        found = concordance.forms_of(self.index, self.entry(text), self.index.part(where))
        return pd.DataFrame(found, columns=["form", "count"])

    def sketch(
        self,
        text: str,
        links: int = 8,
        top: int = 5,
        examples: bool = True,
        where: str | None = None,
        min_count: int | None = None,
        tensor: bool = False,
    ) -> pd.DataFrame:
        """With `tensor`, the tuples of the papers' tensor instead."""
        if self._from_tensor(tensor, where):
            word = self.word(text)
            table = sketches.sketch(self.tensor, word, links, top)
            if examples and self.files.has("examples"):
                tuples = [(word, row.link, row.word) for row in table.itertuples()]
                table["example"] = Examples(self.files.artefact).sentences(tuples)
            return table
        word = self.entry(text)
        own = sketch.Collocations(self.index, word, self.index.part(where))
        rows = own.rows(own.best(links, top, min_count, self.is_name), examples)
        table = pd.DataFrame(rows, columns=sketch.COLUMNS)
        table.insert(5, "lmi", self._lmi(word, table))
        return table if examples else table.drop(columns="example")

    def _from_tensor(self, asked: bool, where: str | None) -> bool:
        self.vocabulary.require("syntax")
        if asked and where:
            raise InputError("the tensor is of the whole corpus, so it cannot be limited")
        if not (asked or where or self.files.has("corpus_index")):
            log.warning("Showing the tensor. For counts and cases, run the experiment again.")
            return True
        return asked

    def _lmi(self, word: str, table: pd.DataFrame) -> list[float]:
        """The score of each row's tuple in the papers' tensor, where it has one."""
        found = []
        for link, other in zip(table.link, table.word, strict=True):
            links = [link.replace("Sb", own, 1) for own in ("Sb", "Sb_tr", "Sb_intr")]
            own = (self.tensor.score_of(plain_verb(word), n, plain_verb(other)) for n in set(links))
            found.append(float(np.fmax.reduce(list(own))))
        return found

    def difference(
        self,
        first: str,
        second: str,
        top: int = 8,
        links: int = 6,
        where: str | None = None,
        tensor: bool = False,
    ) -> pd.DataFrame:
        if self._from_tensor(tensor, where):
            return sketches.difference(self.tensor, *self.pair(first, second), top)
        word = self.entry(first)
        pair = word, self.entry(second, pos_of(word))
        table = difference(self.index, pair, self.index.part(where), links, top)
        return table.assign(
            lmi_first=self._lmi(pair[0], table), lmi_second=self._lmi(pair[1], table)
        )

    def keywords(
        self,
        where: str | None = None,
        against: "str | Usage | None" = None,
        top: int = 20,
        names: bool = False,
    ) -> pd.DataFrame:
        """Of a part or the whole, against another part or experiment; by default, the rest."""
        index = self.index
        focus = Text.of(index, index.counts_in(index.part(where)))
        if isinstance(against, Usage):
            reference = Text.of_another(index, against.index)
        else:
            counts = index.counts_in(index.part(against))
            reference = Text.of(index, counts if against else counts - focus.counts)
        return keywords(index, focus, reference, top, None if names else self.is_name)
