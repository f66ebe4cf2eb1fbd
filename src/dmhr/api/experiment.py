"""A finished experiment, for use from Python. The command and the page ask it too.

It only hands each question to one of its parts. Those that need pandas or SciPy are imported
when first asked, so that `dmhr neighbours` starts without them. The members that search the
corpus, such as `concordance`, are in `searches.py`, and those that build a dictionary, such as
`accept`, in `dictionary_work.py`.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from dmhr.api.dictionary_work import DictionaryWork
from dmhr.api.exports import Exports
from dmhr.api.models import Models
from dmhr.api.run import Run
from dmhr.api.searches import Searches
from dmhr.api.sheets import Rows, kind_of, write_sheet
from dmhr.api.similarity import Neighbourhood, Similarities
from dmhr.api.words import Resolver, about
from dmhr.core.files import StrPath, atomic
from dmhr.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

    from dmhr.api.overview import Overviews
    from dmhr.api.review import Tables
    from dmhr.api.terms import Terms
    from dmhr.api.usage import Usage, Where
    from dmhr.index.reader import Index
    from dmhr.models.model import Model
    from dmhr.tensor.tensor import Tensor
    from dmhr.tokens.vocabulary.words import Vocabulary


class Experiment(Searches, DictionaryWork):
    """`Experiment("open")`, or a results folder. Without a name, the only real one in ./results.

    Words may be typed as lemmas, as inflected forms, or exactly, as in `kuća_N`. A table about
    words says in `attrs["words"]` what each was taken for, and what else it may be.

    `where` limits a look-up to a source, or to the documents with `field=value`. In a list,
    values of one field are alternatives, and different fields must all hold.

    `decisions` names a table of decisions, or a list of them. New rows go to the first.

    In the examples, `run` is `Experiment("sample")`, whose corpus is synthetic.
    """

    def __init__(self, name: StrPath | None = None, decisions: Tables = None) -> None:
        self.run = Run(name)
        self.folder = self.run.folder
        self.words = Resolver(self.run)
        self.models = Models(self.run)
        self._similarities = Similarities(self.run, self.models)
        self._decisions = decisions

    def reopened(self) -> Experiment:
        """The experiment as its latest finished run left it, with the same table of decisions.

        >>> run.reopened().folder == run.folder
        True
        """
        return Experiment(self.folder, self._decisions)

    # What the run stored

    @property
    def vocabulary(self) -> Vocabulary:
        """The words that the papers' models know, with their counts.

        >>> run.vocabulary.count_of("kuća_N") > 0
        True
        """
        return self.run.vocabulary

    @property
    def headwords(self) -> Vocabulary:
        """The same for the recommended models, whose words are headwords.

        >>> run.headwords.count_of(run.model().words[0]) > 0
        True
        """
        return self.run.headwords

    @property
    def index(self) -> Index:
        """The indexed corpus, which has every word however rare.

        >>> run.index.count_of("kuća_N") > 0
        True
        """
        return self.run.index

    @property
    def tensor(self) -> Tensor:
        """The papers' tensor of word, link and word.

        >>> "Obj" in set(run.tensor.tuples_of("kupiti_V").link)
        True
        """
        return self.run.tensor

    @property
    def default_model(self) -> str:
        """The name of the best model that was built.

        >>> run.model(run.default_model) is run.model()
        True
        """
        return self.models.default

    def model(self, name: str | None = None) -> Model:
        """A model's `words`, their `index`, and its memory-mapped `matrix`.

        >>> model = run.model("LSA100D")
        >>> model.matrix[model.index["kuća_N"]].shape
        (100,)
        """
        return self.models.load(name)

    # From text to words

    def readings(self, text: str) -> list[str]:
        """All the words that a text may be, the likeliest first.

        >>> run.readings("kupio")
        ['kupiti_V']
        """
        return self.words.readings(text)

    def word(self, text: str, pos: str | None = None) -> str:
        """The likeliest reading, of this part of speech if there is one. Others are logged.

        >>> run.word("kuće")
        'kuća_N'
        """
        return self.words.in_corpus(text, pos).word

    # What the models say

    def neighbourhood(
        self, text: str, model: str | None = None, top: int = 10, names: bool = False
    ) -> Neighbourhood:
        """What `neighbours` finds, as plain records, without the time that pandas takes to load.

        >>> neighbourhood = run.neighbourhood("kupio", "DM", top=3)
        >>> neighbourhood.of.word, neighbourhood.model, len(neighbourhood.neighbours)
        ('kupiti_V', 'DM', 3)
        """
        column = self.model(model).column
        word = self.words.for_model(text, column)
        neighbours = self._similarities.neighbours(word.word, model, top, names)
        return Neighbourhood(word, self.models.describe(model), neighbours, column == "headword")

    def neighbours(
        self, text: str, model: str | None = None, top: int = 10, names: bool = False
    ) -> pd.DataFrame:
        """The most similar words. Names are left out, unless the word is one or `names` is set.

        >>> table = run.neighbours("kupio", top=5)
        >>> list(table.columns), table.attrs["words"][0].word
        (['word', 'similarity', 'count', 'kind'], 'kupiti_V')
        """
        import pandas as pd

        near = self.neighbourhood(text, model, top, names)
        return about(pd.DataFrame(near.rows, columns=near.columns), near.of)

    def similarity(self, first: str, second: str, model: str | None = None) -> float:
        """How alike two words are in a model.

        >>> run.similarity("kupiti", "nabaviti", "DM") > run.similarity("kupiti", "kuća", "DM")
        True
        """
        one, other = self.words.pair_for_model(first, second, self.model(model).column)
        return self._similarities.between(one.word, other.word, model)

    def shared_contexts(self, first: str, second: str, top: int = 10) -> pd.DataFrame:
        """The link-word pairs behind DM's cosine; without syntax, the words behind BOW's.

        >>> list(run.shared_contexts("kupiti", "nabaviti").columns)
        ['link', 'word', 'lmi_first', 'lmi_second', 'share']
        """
        from dmhr.api.contexts import shared_contexts

        one, other = self.words.pair_for_model(first, second, "word")
        return about(shared_contexts(self.run, one.word, other.word, top), one, other)

    def likeness(
        self, first: str, second: str, model: str | None = None, top: int = 10
    ) -> pd.DataFrame:
        """The shared contexts, with the `similarity` and its `model` in `attrs`.

        >>> table = run.likeness("kupiti", "nabaviti", "DM")
        >>> table.attrs["similarity"] == run.similarity("kupiti", "nabaviti", "DM")
        True
        """
        from dmhr.api.contexts import shared_contexts

        column = self.model(model).column
        one, other = self.words.pair_for_model(first, second, column)
        similarity = self._similarities.between(one.word, other.word, model)
        pair = [one.word, other.word]
        in_tensor, other_in_tensor = pair if column == "word" else self.run.papers_words(pair)
        table = shared_contexts(self.run, in_tensor, other_in_tensor, top)
        table.attrs["similarity"] = similarity
        table.attrs["model"] = model or self.models.default
        return about(table, one, other)

    def choose(self, target: str, candidates: list[str], model: str | None = None) -> pd.DataFrame:
        """Answer a synonym question. A candidate that the model lacks has no similarity.

        >>> run.choose("kupiti", ["kuća", "nabaviti"], "DM").query("chosen").word.tolist()
        ['nabaviti_V']
        """
        from dmhr.api.choice import choose

        return choose(self.words, self.models, self._similarities, target, candidates, model)

    # How the corpus uses a word

    @cached_property
    def _usage(self) -> Usage:
        from dmhr.api.usage import Usage

        return Usage(self.run, self.words)

    def forms(self, text: str, where: Where = None) -> pd.DataFrame:
        """A word's forms in lower case, the commonest first.

        >>> "kuće" in set(run.forms("kuća").form)
        True
        """
        return self._usage.forms(text, where)

    def sketch(
        self,
        text: str,
        links: int = 8,
        top: int = 5,
        examples: bool = True,
        where: Where = None,
        min_count: int | None = None,
        tensor: bool = False,
    ) -> pd.DataFrame:
        """A word's or a term's collocations by relation. With `tensor`, the papers' tuples instead.

        >>> "objects" in set(run.sketch("kupiti").relation)
        True
        """
        from dmhr.api.contexts import strongest_tuples

        if not tensor:
            return self._usage.sketch(text, links, top, examples, where, min_count)
        whole_tensor = self._whole_tensor(where)
        word = self.words.for_model(text, "word")
        return about(strongest_tuples(whole_tensor, word.word, links, top), word)

    def difference(
        self,
        first: str,
        second: str,
        top: int = 8,
        links: int = 6,
        where: Where = None,
        tensor: bool = False,
    ) -> pd.DataFrame:
        """Under each relation, what is typical of one word, of both, and of the other.

        >>> "both" in set(run.difference("kupiti", "nabaviti").typical_of)
        True
        """
        from dmhr.api.contexts import tuple_difference

        if not tensor:
            return self._usage.difference(first, second, top, links, where)
        whole_tensor = self._whole_tensor(where)
        one, other = self.words.pair_for_model(first, second, "word")
        return about(tuple_difference(whole_tensor, one.word, other.word, top), one, other)

    def _whole_tensor(self, where: Where) -> Tensor:
        self.vocabulary.require("syntax")
        if where:
            raise InputError("the tensor is of the whole corpus, so it cannot be limited")
        return self.tensor

    def keywords(
        self,
        where: Where = None,
        against: Where | Experiment = None,
        top: int | None = 20,
        names: bool = False,
    ) -> pd.DataFrame:
        """Of a part or the whole, against another part or experiment; by default, the rest.

        With neither, they are of the first source. `attrs` names the two as `of` and `against`.

        >>> table = run.keywords("url=*/kuhanje/*", against="url=*/plovidba/*")
        >>> list(table.columns), table.attrs["of"]
        (['word', 'score', 'count', 'reference_count'], 'url=*/kuhanje/*')
        """
        reference = against.run if isinstance(against, Experiment) else against
        return self._usage.keywords(where, reference, top, names)

    @cached_property
    def _terms(self) -> Terms:
        from dmhr.api.terms import Terms

        return Terms(self.run, self.words)

    def terms(
        self, where: Where = None, against: Where | Experiment = None, top: int | None = 20
    ) -> pd.DataFrame:
        """Multiword terms in their dictionary form, ranked as keywords are.

        The whole corpus has no rest, so without `against` its terms go by their frequency. A
        term's count is that of its `concordance`, and it has a `sketch` too.

        >>> table = run.terms("url=*/kuhanje/*", top=3)
        >>> list(table.columns), table.attrs["against"]
        (['term', 'count', 'score'], 'the rest')
        """
        reference = against._terms if isinstance(against, Experiment) else against
        return self._terms.table(where, reference, top)

    def names_an_experiment(self, against: Sequence[str]) -> bool:
        """Whether what a user typed is another experiment, and not parts of this one.

        >>> run.names_an_experiment(["synthetic"])
        False
        """
        return self._usage.names_an_experiment(against)

    @cached_property
    def overviews(self) -> Overviews:
        """What the page shows of exact words.

        >>> len(run.overviews.commonest_words(3))
        3
        """
        from dmhr.api.overview import Overviews

        return Overviews(self.run, self.models)

    # Taking results out

    @cached_property
    def _exports(self) -> Exports:
        return self.review.exports

    def export_table(self, table: pd.DataFrame | Rows, file: StrPath) -> None:
        """Write a look-up's table as .xlsx, .csv or .tsv, for a spreadsheet.

        >>> run.export_table(run.lines("kuća", context=1), "lines.xlsx")
        >>> run.export_table(run.frequency("kuća", by="word"), "forms.csv")
        """
        rows, kind = table if isinstance(table, Rows) else Rows.of(table), kind_of(file)
        with (
            self._exports.writing(file) as target,
            atomic(target) as partial,
            partial.open("wb") as stream,
        ):
            write_sheet(rows, stream, kind)

    def export_vectors(self, file: StrPath, model: str | None = None) -> str:
        """Write a dense model as word2vec's text, or binary for .bin. Returns the model's name.

        >>> run.export_vectors("vectors.txt", "LSA100D")
        'LSA100D'
        """
        from dmhr.models.kinds.word2vec import export_vectors

        name = model or self.models.best_dense or self.models.default
        vectors = self.models.load(name)
        if not vectors.is_dense or vectors.similarity != "cosine":
            raise InputError(
                f"{name} has no dense vectors: choose a reduced model, or `export-tensor`"
            )
        counts = list(map(self.run.vocabulary_of(vectors.column).count_of, vectors.words))
        with self._exports.writing(file) as target:
            export_vectors(vectors, target, counts)
        return name

    def export_tensor(self, file: StrPath) -> int:
        """Write the tensor as TSV, or as Parquet for .parquet. Returns the number of tuples.

        >>> run.export_tensor("tensor.parquet") > 0
        True
        """
        from dmhr.tensor.exchange import export_tensor

        tensor = self.tensor
        with self._exports.writing(file) as target:
            export_tensor(tensor, target)
        return len(tensor.link)
