"""The rules by which spaCy's lemmatiser turns a form into its lemma.

A rule is a tree. A leaf replaces one exact text by another. Any other node keeps the middle of
the text, and hands a prefix and a suffix of fixed lengths to its two subtrees.
"""

from pathlib import Path

import numpy as np

from dmhr.annotate.spacy.files import unpacked
from dmhr.annotate.spacy.hashes import string_ids
from dmhr.core.files import read_json

_NO_TREE = 2**32 - 1


class EditTrees:
    def __init__(self, folder: Path) -> None:
        self._trees = unpacked(folder / "lemmatizer" / "trees")["trees"]
        self._roots = read_json(folder / "lemmatizer" / "cfg")["labels"]
        strings = ["", *read_json(folder / "vocab" / "strings.json")]
        # Most of the pipeline's strings are in no rule.
        ids = string_ids(strings)
        used = {tree[key] for tree in self._trees if "orig" in tree for key in ("orig", "subst")}
        places = np.flatnonzero(np.isin(ids, np.fromiter(used, np.uint64))).tolist()
        self._strings = {int(ids[place]): strings[place] for place in places}

    def lemma(self, label: int, form: str) -> str:
        """The form itself if the rule does not fit it."""
        return self._applied(self._roots[label], form) or form

    def _applied(self, tree_number: int, text: str) -> str | None:
        """None if the tree does not fit the text."""
        if tree_number == _NO_TREE:
            return ""
        tree = self._trees[tree_number]
        is_leaf = "orig" in tree
        if is_leaf:
            return self._strings[tree["subst"]] if self._strings[tree["orig"]] == text else None
        start, end = tree["prefix_len"], len(text) - tree["suffix_len"]
        if start > end:
            return None
        prefix = self._applied(tree["prefix_tree"], text[:start])
        suffix = self._applied(tree["suffix_tree"], text[end:])
        if prefix is None or suffix is None:
            return None
        return prefix + text[start:end] + suffix
