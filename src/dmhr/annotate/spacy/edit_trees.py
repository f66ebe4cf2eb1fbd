"""The rules by which spaCy's lemmatiser turns a form into its lemma."""

from pathlib import Path

from dmhr.annotate.spacy.files import unpacked
from dmhr.annotate.spacy.hashes import string_ids
from dmhr.core.files import read_json

_NO_TREE = 2**32 - 1


class EditTrees:
    def __init__(self, folder: Path) -> None:
        self._trees = unpacked(folder / "lemmatizer" / "trees")["trees"]
        self._roots = read_json(folder / "lemmatizer" / "cfg")["labels"]
        strings = ["", *read_json(folder / "vocab" / "strings.json")]
        self._strings = dict(zip(string_ids(strings).tolist(), strings, strict=True))

    def lemma(self, label: int, form: str) -> str:
        """The form itself if the rule does not fit it."""
        return self._applied(self._roots[label], form) or form

    def _applied(self, number: int, text: str) -> str | None:
        if number == _NO_TREE:
            return ""
        tree = self._trees[number]
        if "orig" in tree:
            return self._strings[tree["subst"]] if self._strings[tree["orig"]] == text else None
        start, end = tree["prefix_len"], len(text) - tree["suffix_len"]
        if start > end:
            return None
        before = self._applied(tree["prefix_tree"], text[:start])
        after = self._applied(tree["suffix_tree"], text[end:])
        return None if before is None or after is None else before + text[start:end] + after
