"""Sentences as rows of CoNLL-U columns."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import itemgetter

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)
COLUMNS = 10


@dataclass
class Sentence:
    comments: list[str]
    rows: list[list[str]]

    def column(self, index: int) -> list[str]:
        return list(map(itemgetter(index), self.rows))

    def keeping(self, *columns: int) -> "Sentence":
        """A copy with the ids, the forms and the given columns, and the rest empty."""
        rows = [["_"] * len(row) for row in self.rows]
        for column in (ID, FORM, *columns):
            for copy, row in zip(rows, self.rows, strict=True):
                copy[column] = row[column]
        return Sentence(list(self.comments), rows)


def parse_sentences(text: str) -> list[Sentence]:
    """Split CoNLL-U that the workflow wrote. A user's file goes through `read_treebank`."""
    sentences = []
    for chunk in text.split("\n\n"):
        lines = [line for line in chunk.split("\n") if line]
        if lines:
            comments = [line for line in lines if line[0] == "#"]
            rows = [line.split("\t") for line in lines if line[0] != "#"]
            sentences.append(Sentence(comments, rows))
    return sentences


def format_sentences(sentences: Iterable[Sentence]) -> str:
    return "".join(_formatted(sentence) for sentence in sentences)


def _formatted(sentence: Sentence) -> str:
    lines = [*sentence.comments, *map("\t".join, sentence.rows), "\n"]
    return "\n".join(lines)
