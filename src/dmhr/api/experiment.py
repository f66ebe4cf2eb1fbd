"""A finished experiment, for use from Python. The command and the page ask it too.

It only hands each question to one of its parts. Those that need pandas or SciPy are imported
when first asked, so that `dmhr neighbours` starts without them. The members that search the
corpus, such as `concordance`, are in `searches.py`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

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
    from dmhr.api.proposals import Proposals
    from dmhr.api.review import Review, Tables
    from dmhr.api.senses import Senses
    from dmhr.api.usage import Usage, Where
    from dmhr.index.reader import Index
    from dmhr.models.model import Model
    from dmhr.tensor.tensor import Tensor
    from dmhr.tokens.vocabulary.words import Vocabulary


class Experiment(Searches):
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
        from dmhr.api.terms import terms

        reference = against.run if isinstance(against, Experiment) else against
        return terms(self.run, where, reference, top)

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

    # Building a dictionary

    @cached_property
    def review(self) -> Review:
        from dmhr.api.review import Review

        return Review(self.run, self.words, self._decisions)

    @cached_property
    def _proposals(self) -> Proposals:
        from dmhr.api.proposals import Proposals

        return Proposals(self.run, self.words, self.models, self.review)

    @cached_property
    def _senses(self) -> Senses:
        from dmhr.api.senses import Senses

        return Senses(self.run, self.words, self.review, self._proposals)

    @property
    def decisions_file(self) -> Path:
        """The table in which decisions are recorded.

        >>> run.decisions_file.name
        'decisions.tsv'
        """
        return self.review.decisions_file

    def candidates(
        self,
        text: str | Iterable[str] | None = None,
        model: str | None = None,
        top: int = 20,
        pos: str | None = None,
        min_count: int | None = None,
        max_count: int | None = None,
        related: bool = False,
    ) -> pd.DataFrame:
        """Likely synonyms that the dictionary lacks: `top` for each headword, or the best of all.

        With a `model`, they are its neighbours by similarity alone. `related` keeps pairs that
        are related in form, such as aspect pairs.

        >>> run.candidates("kupiti", top=2).word.tolist()
        ['kupiti_V', 'kupiti_V']
        """
        return self._proposals.candidates(text, model, top, pos, min_count, max_count, related)

    def attach(self, text: str | None = None, top: int = 5, pos: str | None = None) -> pd.DataFrame:
        """The synsets that a word may belong in, besides those it is in.

        Without a word, the queue: each missing word with its best synset, likeliest first.
        `attrs["checked"]` says whether the scores are probabilities, as they are with links.

        >>> list(run.attach("kuća").columns)
        ['synset', 'members', 'score', 'alike', 'word', 'english', 'gloss', 'hypernyms']
        """
        return self._senses.attach(text, top, pos)

    def find_synsets(self, text: str, pos: str | None = None, top: int = 20) -> pd.DataFrame:
        """The synsets with this id, this Croatian member or, with links, this English one.

        >>> "nabaviti" in run.find_synsets("kupiti").members[0]
        True
        """
        return self._senses.find(text, pos, top)

    def sense_examples(self, text: str, synset: str, top: int = 3) -> pd.DataFrame:
        """The sentences of a word that best suit this synset.

        >>> list(run.sense_examples("kuća", run.attach("kuća").synset[0]).columns)
        ['left', 'node', 'right']
        """
        from dmhr.api.sense_examples import SenseExamples

        examples = SenseExamples(self.run, self.words, self.models, self.review)
        return examples.of(self._senses.resolve(text).word, synset, top)

    def synsets(self, text: Iterable[str] | str) -> pd.DataFrame:
        """The synsets that have the words, or the one with this id, as your decisions leave them.

        >>> "nabaviti" in run.synsets("kupiti").members[0]
        True
        """
        return self.review.synsets(text)

    def new_synsets(
        self, top: int = 20, pos: str | None = None, min_count: int | None = None
    ) -> pd.DataFrame:
        """Groups of mutual synonyms, none of which the dictionary has.

        >>> "words" in run.new_synsets(top=5, pos="N")
        True
        """
        return self._proposals.new_synsets(top, pos, min_count)

    def accept(
        self, words: Iterable[str] | str, synset: str = "", by: str | None = None
    ) -> list[str]:
        """Record that the words are synonyms, or that they belong in the synset.

        The synset goes by its id or its ILI, and "new" opens one of your own.
        `by` says who decides; by default $DMHR_USER, or your login name.

        >>> run.accept(["kupiti", "nabaviti"])
        ['kupiti_V', 'nabaviti_V']
        """
        return self.review.accept(words, synset, by)

    def reject(
        self, words: Iterable[str] | str, synset: str = "", by: str | None = None
    ) -> list[str]:
        """Record the opposite, so that the proposal does not come back.

        >>> run.reject("kupiti, nabaviti")
        ['kupiti_V', 'nabaviti_V']
        """
        return self.review.reject(words, synset, by)

    def skip(
        self, words: Iterable[str] | str, synset: str = "", by: str | None = None
    ) -> list[str]:
        """Set a proposal or a word aside, until it is decided or the skip is undone.

        >>> run.skip("kuća")
        ['kuća_N']
        """
        return self.review.skip(words, synset, by)

    def drop(self, words: Iterable[str] | str, synset: str, by: str | None = None) -> list[str]:
        """Take members out of a synset.

        >>> _ = run.accept("žal_N, plaža_N", "new")
        >>> run.drop("žal", run.synsets("plaža").synset[0])
        ['žal_N']
        """
        return self.review.drop(words, synset, by)

    def respell(self, word: str, spelling: str, synset: str = "", by: str | None = None) -> None:
        """Correct a member's spelling, in one synset or in all.

        >>> _ = run.accept("čipka_N, ćipkica_N")
        >>> run.respell("ćipkica", "čipkica")
        >>> "čipkica" in run.synsets("čipka").members[0]
        True
        """
        self.review.respell(word, spelling, synset, by)

    def gloss(self, synset: str, text: str, by: str | None = None) -> None:
        """Write a synset's definition.

        >>> _ = run.accept("klapa_N", "new")
        >>> run.gloss(run.synsets("klapa").synset[0], "skupina pjevača")
        >>> run.synsets("klapa").gloss[0]
        'skupina pjevača'
        """
        self.review.gloss(synset, text, by)

    def hypernym(self, synset: str, broader: str, by: str | None = None) -> None:
        """Place a synset below a broader one, which goes by its id or its ILI.

        >>> _ = run.accept("bracera_N", "new"), run.accept("jedrenjak_N", "new")
        >>> narrower, broader = run.synsets("bracera").synset[0], run.synsets("jedrenjak").synset[0]
        >>> run.hypernym(narrower, broader)
        >>> run.synsets(narrower).hypernym[0] == broader
        True
        """
        self.review.hypernym(synset, broader, by)

    def decisions(
        self, words: Iterable[str] | str = (), top: int | None = None, history: bool = False
    ) -> pd.DataFrame:
        """What has been decided about these words, or about any: disputes first, then the newest.

        `history` adds the decisions that were replaced or undone.

        >>> _ = run.accept("kupiti, nabaviti", by="Ana")
        >>> run.decisions("kupiti", top=1)[["decision", "words", "by", "state"]].values.tolist()
        [['accept', 'kupiti_V, nabaviti_V', 'Ana', 'holds']]
        """
        return self.review.decisions(words, top, history)

    def undo(
        self, which: Iterable[str] | str = (), count: int = 1, by: str | None = None
    ) -> pd.DataFrame:
        """Take back decisions by their ids, or your last `count`, about these words if given.

        >>> _ = run.reject("kupiti, nabaviti", by="Ivo")
        >>> run.undo(by="Ivo")[["decision", "words"]].values.tolist()
        [['reject', 'kupiti_V, nabaviti_V']]
        """
        return self.review.undo(which, count, by)

    def export_wordnet(
        self, file: StrPath, part: str = "whole", draft: float | None = None
    ) -> tuple[int, int]:
        """Write WN-LMF (.xml) or OMW's format (.tab). Returns the counts of all and new entries.

        `part` may be "additions", for a lexicon extension, or "base", for what that extends.
        `draft` adds the unreviewed proposals that have this score, marked as automatic.

        >>> entries, added = run.export_wordnet("wordnet.xml")
        >>> entries > added
        True
        """
        automatic = [] if draft is None else self._senses.automatic_senses(draft)
        return self.review.export_wordnet(file, part, automatic)
