"""The members of `Experiment` that propose entries for a dictionary, and record decisions."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from dmhr.api.models import Models
from dmhr.api.run import Run
from dmhr.api.words import Resolver
from dmhr.core.files import StrPath

if TYPE_CHECKING:
    import pandas as pd

    from dmhr.api.proposals import Proposals
    from dmhr.api.review import Review, Tables
    from dmhr.api.senses import Senses


class DictionaryWork:
    run: Run
    words: Resolver
    models: Models
    _decisions: Tables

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
