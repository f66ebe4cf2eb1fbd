"""Recording the user's decisions, and exporting the dictionary with them."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path

import pandas as pd

from dmhr.api.exports import Exports
from dmhr.api.review_input import (
    Typed,
    member_named,
    one_line,
    separated,
    synset_named,
    tagged_words,
)
from dmhr.api.review_tables import ReviewTables, SynsetToEdit
from dmhr.api.run import Run
from dmhr.api.run_dictionary import RunDictionary, WordnetPart
from dmhr.api.words import Resolver
from dmhr.core.files import StrPath
from dmhr.core.text import lemma_of, pos_of
from dmhr.errors import InputError
from dmhr.thesaurus.decisions.decision import (
    NEW,
    Decision,
    Verdict,
    tag_of,
    untagged,
    what_is_lacking,
)
from dmhr.thesaurus.decisions.ledger import FILE, Ledger, require_table, require_table_or_new_name
from dmhr.thesaurus.decisions.meaning import Meanings
from dmhr.thesaurus.decisions.notes import warn_of_open_questions
from dmhr.thesaurus.decisions.standing import Standing
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.linking.stored import Links
from dmhr.thesaurus.revised.dictionary import AutomaticSense, RevisedDictionary
from dmhr.thesaurus.revised.synsets import RevisedSynset, letter_of
from dmhr.thesaurus.spellings import Spellings
from dmhr.thesaurus.stored import Thesaurus

Tables = StrPath | Iterable[StrPath] | None
Settles = Callable[[Sequence[str]], bool]

_LEAST_CHANCE_TO_JOIN = 0.5
_TAGGED_LETTERS = ("n", "a", "v", "r")


class Review:
    """`Experiment` documents these methods."""

    def __init__(self, run: Run, words: Resolver, decisions: Tables) -> None:
        self._run = run
        self._words = words
        self._dictionary = RunDictionary(run)
        paths = [decisions] if isinstance(decisions, str | os.PathLike) else decisions or []
        self._named_tables = list(dict.fromkeys(map(Path, paths)))
        self.tables = self._named_tables or [run.project / FILE]
        self.decisions_file = self.tables[0]
        self._revised: tuple[Standing, RevisedDictionary] | None = None

    @cached_property
    def exports(self) -> Exports:
        return Exports.of(self._run, decisions=[self._run.project / FILE, *self.tables])

    @property
    def thesaurus(self) -> Thesaurus:
        return self._dictionary.thesaurus

    @property
    def lexicon(self) -> KnownSynsets:
        return self._dictionary.lexicon

    @property
    def links(self) -> Links | None:
        return self._dictionary.links

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings(self._run.headwords, self._run.word_map)

    @cached_property
    def ledger(self) -> Ledger:
        if self._named_tables:
            require_table_or_new_name(self.decisions_file)
        return Ledger(self.tables, Meanings(self._spellings, lambda: self.lexicon))

    def revised(self) -> RevisedDictionary:
        """The dictionary as the decisions leave it."""
        standing = self.ledger.standing()
        if self._revised is None or self._revised[0] is not standing:
            self._revised = standing, RevisedDictionary(self.lexicon, standing)
        return self._revised[1]

    def settles(self) -> Settles:
        """A test of whether today's decisions leave nothing to ask about some synonyms."""
        standing = self.ledger.standing()
        if not standing.names_synsets:  # then the dictionary need not be read
            return standing.settles
        revised = self.revised()

        def settles(words: Sequence[str]) -> bool:
            gathered = revised.has_gathered(map(lemma_of, words), pos_of(words[0]))
            return gathered or standing.settles(words)

        return settles

    def check_tables(self) -> None:
        """Raise now what the first look-up would: a mistyped name, or a faulty row."""
        self.ledger.standing()

    def _require_named_tables(self) -> None:
        for table in self._named_tables:
            require_table(table)

    # Deciding

    def accept(
        self, words: Typed, synset: str = "", by: str | None = None, joining: str = ""
    ) -> list[str]:
        """`joining` is the synset that synonyms belong in, where the caller knows it."""
        if synset == NEW:
            return self._open_synset(words, by)
        name = self._name(synset)
        tagged = self._tagged(words, name or self._name(joining))
        home = ""
        if not name and len(tagged) > 1:
            home = self._name(joining) or self._likeliest_synset(tagged)
        self._record(Verdict.accept, tagged, name, by, becomes=self.lexicon.shown_id(home))
        return tagged

    def _likeliest_synset(self, words: list[str]) -> str:
        revised = self.revised()
        group = revised.group_of(map(lemma_of, words), pos_of(words[0]))
        if group.is_in_one_synset():
            return ""
        if linked := self._linked_synset(words):
            return linked
        synset = group.likeliest_synset(revised.groups)
        return synset.name if synset else ""

    def _linked_synset(self, words: list[str]) -> str:
        """The concept that is likeliest for the least sure of the words, if it is likely enough."""
        if not self.links:
            return ""
        revised, standing = self.revised(), self.ledger.standing()
        by_word = []
        for word in words:
            proposed = self.links.probabilities(word).items()
            chances = {self.lexicon.find(ili) or ili: chance for ili, chance in proposed}
            chances |= dict.fromkeys(standing.synsets_of(word), 0)
            chances |= {synset.name: 1 for synset in revised.having(lemma_of(word), pos_of(word))}
            by_word.append(chances)
        least = {name: min(chances.get(name, 0) for chances in by_word) for name in by_word[0]}
        best = max(least, key=least.__getitem__, default="")
        return best if best and least[best] >= _LEAST_CHANCE_TO_JOIN else ""

    def _open_synset(self, typed: Typed, by: str | None) -> list[str]:
        words = self._tagged(typed, "")
        if not words:
            raise InputError("give the words of the new synset")
        name = self.revised().id_for_new_synset(words, letter_of(pos_of(words[0])))
        self._record(Verdict.accept, words, name, by, becomes=NEW)
        return words

    def reject(self, words: Typed, synset: str = "", by: str | None = None) -> list[str]:
        return self._set_aside(Verdict.reject, words, synset, by)

    def skip(self, words: Typed, synset: str = "", by: str | None = None) -> list[str]:
        return self._set_aside(Verdict.skip, words, synset, by)

    def _set_aside(self, verdict: Verdict, words: Typed, synset: str, by: str | None) -> list[str]:
        name = self._name(synset)
        tagged = self._tagged(words, name)
        self._record(verdict, tagged, name, by)
        return tagged

    def drop(self, words: Typed, synset: str, by: str | None = None) -> list[str]:
        holder = self._existing(synset)
        members = [self._member(text, holder) for text in separated(words)]
        self._record(Verdict.drop, members, holder.name, by)
        return members

    def respell(self, word: str, spelling: str, synset: str = "", by: str | None = None) -> None:
        word, spelling = one_line(word), untagged(one_line(spelling))
        if len(separated([word, spelling])) != len([word, spelling]):
            raise InputError("give one word and its spelling, without commas or semicolons")
        if synset:
            holder = self._existing(synset)
            self._record(Verdict.spell, [self._member(word, holder)], holder.name, by, spelling)
            return
        tag = tag_of(word)
        holders = self.revised().having(untagged(word), tag or "U")
        if not holders:
            raise InputError(f"no synset has {word}: see `dmhr synsets`")
        member = untagged(self._member(word, holders[0]))
        self._record(Verdict.spell, [f"{member}_{tag}" if tag else member], "", by, spelling)

    def gloss(self, synset: str, text: str, by: str | None = None) -> None:
        self._record(Verdict.gloss, [], self._existing(synset).name, by, one_line(text))

    def hypernym(self, synset: str, broader: str, by: str | None = None) -> None:
        narrower, name = self._existing(synset), self._name(broader)
        if self._letter(name) not in (narrower.letter, "u") and narrower.letter != "u":
            raise InputError(f"{synset} and its hypernym must share a part of speech")
        target = self.revised().get(name)
        if target and self.revised().is_above(narrower, target):
            raise InputError(f"{broader} is {synset} or lies below it, so it is not its hypernym")
        members = list(self.revised().words_of_group(name) or self.lexicon.lemmas.get(name, []))
        self._record(Verdict.hypernym, members, narrower.name, by, self.lexicon.shown_id(name))

    def _record(
        self, verdict: Verdict, words: list[str], name: str, by: str | None, becomes: str = ""
    ) -> None:
        if lacking := what_is_lacking(verdict, words, name, becomes):
            raise InputError(f"give {lacking}")
        synset, members = self.lexicon.shown_id(name), self.revised().words_of_group(name)
        self.ledger.decide(
            Decision("", verdict, tuple(words), synset, members, becomes=becomes), by
        )

    def _name(self, synset: str) -> str:
        if not synset:
            return ""
        return synset_named(synset, self.lexicon, self.revised(), self.links)

    def _existing(self, synset: str) -> RevisedSynset:
        if existing := self.revised().get(self._name(synset)):
            return existing
        raise InputError(f"the dictionary has no synset `{synset}` yet: accept a word in it first")

    def _letter(self, name: str) -> str:
        if synset := self.revised().get(name):
            return synset.letter
        if self.links and (concept := self.links.english.named(name)):
            return concept.pos.lower()
        return self.lexicon.ili_map.synset_by_ili.get(name, "u")[-1]

    def _tagged(self, typed: Typed, name: str) -> list[str]:
        letter = self._letter(name) if name else ""
        pos = letter.upper() if letter in _TAGGED_LETTERS else None
        return tagged_words(separated(typed), pos, self._words, self._spellings)

    def _member(self, typed: str, synset: RevisedSynset) -> str:
        member = member_named(typed, synset, self._spellings)
        if member is None:
            shown = self.lexicon.shown_id(synset.name)
            raise InputError(f"{shown} has no member {typed}, only: {', '.join(synset.texts)}")
        return f"{member}_{synset.letter.upper()}" if synset.letter in _TAGGED_LETTERS else member

    # Looking back

    def _tables(self) -> ReviewTables:
        return ReviewTables(self.lexicon, self.ledger.standing(), self.revised())

    def synsets(self, words: Typed) -> pd.DataFrame:
        """Those that have all of these words, which need not be in the corpus."""
        texts, revised = separated(words), self.revised()
        if len(texts) == 1 and (named := revised.get(self.lexicon.find(texts[0]) or texts[0])):
            return self._tables().synsets([named])
        having = []
        for text in texts:
            synsets = revised.having(untagged(text), tag_of(text) or "U")
            if not synsets:
                (word,) = self._tagged(text, "")
                synsets = revised.having(lemma_of(word), pos_of(word))
            having.append(synsets)
        first, *others = having or [[]]
        return self._tables().synsets(
            each for each in first if all(each in other for other in others)
        )

    def to_edit(self, synset: str) -> SynsetToEdit:
        """It may be a concept that has no Croatian member yet."""
        name = self._name(synset)
        letter = self._letter(name)
        return self._tables().to_edit(name, letter.upper() if letter in _TAGGED_LETTERS else "")

    def decisions(self, words: Typed, top: int | None, history: bool) -> pd.DataFrame:
        self._require_named_tables()
        return self._tables().decisions(separated(words), top, history)

    def undo(self, which: Typed, count: int, by: str | None) -> pd.DataFrame:
        if count < 1:
            raise InputError("the number of decisions to undo starts at 1")
        self._require_named_tables()
        return ReviewTables.undone(self.ledger.undo(separated(which), count, by))

    def export_wordnet(
        self, file: StrPath, part: str = WordnetPart.whole, automatic: Iterable[AutomaticSense] = ()
    ) -> tuple[int, int]:
        if part not in list(WordnetPart):
            raise InputError(f"the part to export is one of {', '.join(WordnetPart)}, not {part}")
        self._require_named_tables()
        standing = self.ledger.standing()
        revised = RevisedDictionary(self.lexicon, standing, automatic)
        warn_of_open_questions(standing, revised.orphans())
        with self.exports.writing(file) as target:
            return self._dictionary.write(target, revised, WordnetPart(part))
