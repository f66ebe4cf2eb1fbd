"""How far the UD grammar agrees with the SETimes.HR grammar, on gold trees in both schemes.

Run as `python -m dmhr.tensor.links.agreement SETIMES_FILE UD_FILE`.
"""

import sys
import tempfile
from pathlib import Path

import pandas as pd

from dmhr.core.files import StrPath
from dmhr.core.text import lemma_of, pos_of
from dmhr.tensor.links.accuracy import tuple_table
from dmhr.tokens.encoding import read_conll


def agreement_table(setimes_path: StrPath, ud_path: StrPath) -> tuple[pd.DataFrame, int]:
    """The tuple table with SETimes.HR as gold, and the number of sentences in both files.

    Both sides get the UD file's lemmas and tags, so that only trees and grammars differ.
    """
    setimes, ud = _sentences(setimes_path), _sentences(ud_path)
    common = [forms for forms in ud if forms in setimes]
    with tempfile.TemporaryDirectory() as folder:
        for name, trees in (("setimes", setimes), ("ud", ud)):
            text = "".join(_conll(ud[forms], trees[forms]) for forms in common)
            Path(folder, name).write_text(text, encoding="utf-8")
        table = tuple_table(Path(folder, "setimes"), Path(folder, "ud"), seed=0, resamples=1000)
    return table, len(common)


def _sentences(path: StrPath) -> dict[tuple[str, ...], list[dict]]:
    """The tokens of each sentence, by its forms."""
    sentences: dict[int, list[dict]] = {}
    table, _ = read_conll(path)
    for token in table.to_pylist():
        sentences.setdefault(token["sentence"], []).append(token)
    return {tuple(token["form"] for token in tokens): tokens for tokens in sentences.values()}


def _conll(words: list[dict], tree: list[dict]) -> str:
    """A sentence with the lemmas and tags of `words`, and the heads and labels of `tree`."""
    lines = []
    for token, node in zip(words, tree, strict=True):
        lemma, pos = lemma_of(token["word"]), pos_of(token["word"])
        lines.append(
            f"{token['position']}\t{token['form']}\t{lemma}\t{pos}\t{token['tag']}\t_\t"
            f"{node['head']}\t{node['label']}\t_\t_\n"
        )
    return "".join(lines) + "\n"


if __name__ == "__main__":
    scores, sentences = agreement_table(*sys.argv[1:])
    print(f"{sentences} sentences\n{scores.round(1).to_string(index=False)}")
