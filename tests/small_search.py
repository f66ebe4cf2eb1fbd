"""The searches of an experiment, over a few sentences and without the workflow."""

from types import SimpleNamespace

from plain_queries import index_of

from dmhr.api.searches import Searches
from dmhr.api.words import Resolver
from dmhr.index.lexicon import IndexLexicon
from dmhr.index.reader import Index
from dmhr.tokens.counts import counts_of
from dmhr.tokens.headwords.mapping import write_word_map
from dmhr.tokens.headwords.word_map import WordMap
from dmhr.tokens.table import SCHEMA, batches_of


class SmallSearch(Searches):
    """`folder` has an index and its token tables, as `index_of` or `indexed` leaves them."""

    def __init__(self, folder):
        names = [path.name.partition(".")[0] for path in sorted(folder.glob("*.conllu*"))]
        tables = [folder / f"{name}.parquet" for name in names]
        write_word_map(map(counts_of, batches_of(tables, SCHEMA.names)), folder / "word_map")
        self.run = SimpleNamespace(
            index=Index(folder / "index"),
            lexicon=IndexLexicon(folder / "index"),
            word_map=WordMap(folder / "word_map"),
            recorded=SimpleNamespace(seed=1),
        )
        self.words = Resolver(self.run)

    @classmethod
    def of(cls, folder, conllu_by_source):
        index_of(folder, conllu_by_source)
        return cls(folder)


def conllu_of(sentence):
    """A token is `form/lemma/tag`. The first main verb is the head of every other token."""
    tokens = [token.rsplit("/", 2) for token in sentence.split()]
    root = next((place for place, (_, _, tag) in enumerate(tokens, 1) if tag[:2] == "Vm"), 1)
    rows = []
    for place, (form, lemma, tag) in enumerate(tokens, 1):
        head, label = (0, "root") if place == root else (root, "expl" if form == "se" else "dep")
        rows.append(f"{place}\t{form}\t{lemma}\t_\t{tag}\t_\t{head}\t{label}\t_\t_\n")
    return "".join(rows) + "\n"
