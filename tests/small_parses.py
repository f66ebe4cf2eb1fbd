"""Parses that a test can write on one line: `form lemma tag head label`, with `|` between."""

from dmhr.tokens.encoding import encode
from dmhr.tokens.headwords.decide import with_headwords
from dmhr.tokens.table import read_whole


def conllu_of(*trees):
    """A token of three fields has no syntax."""
    rows = []
    for tree in trees:
        for number, token in enumerate(tree.split("|"), 1):
            form, lemma, tag, *syntax = token.split()
            head, label = syntax or ("_", "_")
            rows.append(f"{number}\t{form}\t{lemma}\t_\t{tag}\t_\t{head}\t{label}\t_\t_\n")
        rows.append("\n")
    return "".join(rows)


def without_syntax(tree):
    return "|".join(" ".join(token.split()[:3]) for token in tree.split("|"))


def token_table(folder, *trees, **options):
    """Before `se` and capitals are decided."""
    (folder / "parses.conllu").write_text(conllu_of(*trees), "utf-8")
    encode([folder / "parses.conllu"], folder / "parses.parquet", **options)
    return read_whole(folder / "parses.parquet")


def headwords_of(folder, tree, others=()):
    """Of the first sentence, in a corpus that has the others too."""
    table = with_headwords(token_table(folder, tree, *others))
    return table["headword"].to_pylist()[: len(tree.split("|"))]
