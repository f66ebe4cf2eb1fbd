"""Recording the user's decisions, and exporting the dictionary with them."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from dmhr.api.exports import Exports
from dmhr.api.run import Run
from dmhr.api.words import Resolver
from dmhr.core.files import StrPath
from dmhr.core.text import make_word, normalise, pos_of
from dmhr.dictionary.entries import as_written, wordnet_pos
from dmhr.errors import InputError
from dmhr.thesaurus import wordnet
from dmhr.thesaurus.decisions import FILE, Decision, Decisions
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.stored import Thesaurus


class Review:
    def __init__(self, run: Run, words: Resolver, decisions: StrPath | None) -> None:
        self._run = run
        self._words = words
        self.decisions_file = Path(decisions or run.project / FILE)

    @cached_property
    def exports(self) -> Exports:
        return Exports.of(self._run, decisions=[self._run.project / FILE, self.decisions_file])

    @cached_property
    def thesaurus(self) -> Thesaurus:
        return Thesaurus.load(self._run.files.artefact("thesaurus"))

    @cached_property
    def lexicon(self) -> KnownSynsets:
        return KnownSynsets(self.thesaurus.entries(), self._run.vocabulary)

    def accept(self, words: Iterable[str] | str, synset: str = "") -> list[str]:
        """Record that the words are synonyms, or that they belong in the synset."""
        return self._decide(True, words, synset)

    def reject(self, words: Iterable[str] | str, synset: str = "") -> list[str]:
        """Record the opposite, so that the proposal does not come back."""
        return self._decide(False, words, synset)

    def _decide(self, accepted: bool, typed: Iterable[str] | str, synset: str) -> list[str]:
        texts = [typed] if isinstance(typed, str) else list(typed)
        texts = [part.strip() for text in texts for part in text.split(",") if part.strip()]
        if synset and synset not in self.lexicon.written:
            raise InputError(f"the dictionary has no synset {synset}: see `dmhr attach`")
        pos, words = self._shared_pos(texts, synset), []
        for text in texts:
            # With its part of speech, a word may be one that the corpus lacks: `predati se_V`.
            words.append(
                self._words.in_vocabulary(text, pos).word
                if as_written(text) == text
                else text[:-1] + text[-1].upper()
            )
            pos = pos or pos_of(words[0])
        if len(set(words)) + bool(synset) < 2:
            raise InputError("give two or more words, or a word and a synset")
        if odd := [word for word in words if pos_of(word) != pos]:
            raise InputError(f"synonyms share a part of speech, and that of {odd[0]} is not {pos}")
        Decisions(self.decisions_file).add(Decision(accepted, words, synset))
        return words

    def _shared_pos(self, texts: list[str], synset: str) -> str | None:
        letter = self.lexicon.letter(synset) if synset else wordnet_pos("", texts)
        return letter.upper() if letter in "navr" else None

    def export_wordnet(self, file: StrPath) -> tuple[int, int]:
        """Write WN-LMF (.xml) or OMW's format (.tab). Returns the counts of all and new entries."""
        accepted = []
        for decision in Decisions(self.decisions_file).accepted:
            if decision.synset and decision.synset not in self.lexicon.written:
                raise InputError(
                    f"{self.decisions_file}: the dictionary has no synset {decision.synset}, "
                    f"in which {decision.words[0]} was accepted: correct that row"
                )
            lemmas = [normalise(as_written(word)) for word in decision.words]
            counts = {
                p: sum(self._run.vocabulary.count_of(make_word(w, p)) for w in lemmas)
                for p in "NAVR"
            }
            guess = max(counts, key=counts.__getitem__) if any(counts.values()) else "U"
            pos = self._shared_pos(decision.words, decision.synset) or guess
            accepted.append(decision._replace(words=[f"{lemma}_{pos}" for lemma in lemmas]))
        entries, added = wordnet.with_additions(self.lexicon, accepted)
        if not entries:
            raise InputError("there is no dictionary and no accepted proposal to export")
        about = wordnet.About.of(self.thesaurus.stored.facts["header"])
        with self.exports.writing(file) as target:
            wordnet.write_wordnet(entries, about, target)
        return sum(entry.kind == "lemma" for entry in entries), added
