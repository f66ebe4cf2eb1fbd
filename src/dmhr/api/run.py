"""What a finished run has stored about its corpus. Each artefact is opened when first needed."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from dmhr.api.folder import RunFolder
from dmhr.core.files import StrPath
from dmhr.core.storage import skip_reason
from dmhr.core.text import plain_verb
from dmhr.errors import InputError
from dmhr.index.lexicon import IndexLexicon
from dmhr.tokens.vocabulary.words import Vocabulary

if TYPE_CHECKING:
    from dmhr.index.reader import Index
    from dmhr.tensor.tensor import Tensor
    from dmhr.tokens.headwords.word_map import WordMap


class Run:
    """The index and the tensor are imported late, since neighbours do without their libraries."""

    def __init__(self, name: StrPath | None) -> None:
        self.files = RunFolder(name)
        self.folder = self.files.path
        self.recorded = self.files.recorded
        self.is_synthetic: bool = self.files.description["synthetic"]
        above = self.folder.absolute().parent
        # The folder that holds `results/`, where the user's own files are.
        self.project = above.parent if above.name == "results" else Path.cwd()

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.load(self.files.artefact("vocabulary"))

    @cached_property
    def headwords(self) -> Vocabulary:
        """The vocabulary of headwords. A run of an earlier release has only the papers' words."""
        if not self.files.has("headwords/vocabulary"):
            return self.vocabulary
        return Vocabulary.load(self.files.artefact("headwords/vocabulary"))

    def vocabulary_of(self, column: str) -> Vocabulary:
        """The vocabulary of a model that counts this column of the token table."""
        return self.headwords if column == "headword" else self.vocabulary

    @cached_property
    def word_map(self) -> "WordMap | None":
        """Links the papers' words to headwords. A run of an earlier release has none."""
        from dmhr.tokens.headwords.word_map import WordMap

        if not self.files.has("headwords/word_map"):
            return None
        return WordMap(self.files.artefact("headwords/word_map"))

    @cached_property
    def index(self) -> "Index":
        from dmhr.index.reader import Index

        return Index(self._index_folder())

    @cached_property
    def lexicon(self) -> IndexLexicon:
        return IndexLexicon(self._index_folder())

    def _index_folder(self) -> Path:
        if not self.files.has("headwords/word_map"):
            raise InputError(
                f"{self.folder} is a run of an earlier release, and this look-up needs a new "
                "corpus index: run the experiment again. Its neighbours work as they are"
            )
        return self.files.artefact("corpus_index")

    @cached_property
    def tensor(self) -> "Tensor":
        from dmhr.tensor.tensor import Tensor

        return Tensor.load(self.files.artefact("tensor"))

    @cached_property
    def is_name(self) -> np.ndarray:
        """For each word of the corpus index, whether it is a name."""
        return self.index.is_name

    def papers_words(self, headwords: list[str]) -> list[str]:
        """Each headword's commonest word in the papers' spelling, as the tensor has it."""
        if not self.word_map:
            return list(map(plain_verb, headwords))
        words = self.word_map.commonest_words(headwords)
        return [word or headword for word, headword in zip(words, headwords, strict=True)]

    def built(self, artefact: str) -> bool:
        """Whether the run made this artefact, and did not skip it."""
        return self.files.has(artefact) and not skip_reason(self.files.artefact(artefact))
