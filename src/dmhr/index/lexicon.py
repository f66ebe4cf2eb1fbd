"""The corpus index's words and forms alone. They open without pandas, so a look-up starts soon."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from dmhr.core.files import StrPath
from dmhr.core.storage import Stored
from dmhr.core.text import lemma_of
from dmhr.index.layout import KIND, read_array
from dmhr.index.strings import Strings, lowered


class WrittenForm(NamedTuple):
    form: str
    word: str
    tokens: int


class IndexLexicon:
    """Every word and form of the corpus, however rare."""

    def __init__(self, path: StrPath) -> None:
        folder = Stored(path, KIND).folder
        words_by_lemma = read_array(folder, "words_by_lemma")
        self._forms = Strings(_strings(folder, "forms"), read_array(folder, "types_by_form"))
        self._lemmas = Strings(_strings(folder, "lemmas"), words_by_lemma)
        self._words = Strings(_strings(folder, "words"), words_by_lemma)  # only read by row
        self._type_word = read_array(folder, "type_word")
        self._type_starts = read_array(folder, "type_starts")
        self._word_types = read_array(folder, "word_types")

    def with_form(self, text: str) -> list[WrittenForm]:
        """Each way in which the text is written, in any capitals, as a form of each word."""
        return [
            WrittenForm(
                form=self._forms[number],
                word=self._words[self._type_word[number]],
                tokens=self._tokens(number, number + 1),
            )
            for number in self._forms.spelled(text).tolist()
        ]

    def with_lemma(self, text: str) -> dict[str, int]:
        """The words with this lemma in any capitals, with or without `se`, and their counts."""
        return {
            self._words[number]: self._tokens(*self._word_types[number : number + 2])
            for number in self._lemmas.spelled(text).tolist()
        }

    def count_of(self, word: str) -> int:
        lemma = lemma_of(word)
        bare = lemma.removesuffix(" se") if word.endswith("_V") else lemma
        return self.with_lemma(bare).get(word, 0)

    def forms_of(self, words: set[str]) -> set[str]:
        """In lower case."""
        import pyarrow.compute as pc  # a single look-up starts sooner without it

        all_words = self._words.array
        is_wanted = pc.is_in(all_words, pa.array(list(words), all_words.type))
        forms = self._forms.array.filter(is_wanted.take(self._type_word))
        return set(map(lowered, forms.to_pylist()))

    def prepare(self, texts: Collection[str]) -> None:
        """Make `with_form` and `with_lemma` quick for these lower-cased texts."""
        self._forms.prepare(texts)
        self._lemmas.prepare(texts)

    def frequent_forms(self, least: int) -> list[tuple[str, str]]:
        """Each form and word that go together at least this often."""
        types = np.flatnonzero(np.diff(self._type_starts) >= least)
        forms = self._forms.array.take(types).to_pylist()
        words = self._words.array.take(self._type_word[types]).to_pylist()
        return list(zip(forms, words, strict=True))

    def _tokens(self, first_type: int, after_last: int) -> int:
        return int(self._type_starts[after_last] - self._type_starts[first_type])


def _strings(folder: Path, name: str) -> pa.Array:
    file = pa.memory_map(str(folder / f"{name}.arrow"))
    return pa.ipc.open_file(file).read_all()[0].chunk(0)
