"""A word's typical company in the tensor, alone and against another word's."""

from pathlib import Path

import numpy as np
import pandas as pd

from dmhr.core.hashing import stable_ids
from dmhr.core.storage import skip_reason
from dmhr.models.contexts.counts import Counts
from dmhr.models.weighting import lmi
from dmhr.tensor.tensor import Tensor
from dmhr.tokens.vocabulary.words import Vocabulary


def sketch(tensor: Tensor, word: str, links: int, top: int) -> pd.DataFrame:
    """The `top` tuples under each of the word's strongest links."""
    span = tensor.span(word)
    names, link_of = np.unique(tensor.link[span], return_inverse=True)
    score, other, rows = tensor.score[span], tensor.other[span], []
    for link in np.argsort(-np.bincount(link_of, score), kind="stable")[:links]:
        own = np.flatnonzero(link_of == link)
        for entry in own[np.argsort(-score[own], kind="stable")[:top]]:
            rows.append(
                (tensor.links[names[link]], tensor.words[other[entry]], float(score[entry]))
            )
    return pd.DataFrame(rows, columns=["link", "word", "lmi"])


def _side_by_side(tensor: Tensor, first: str, second: str) -> pd.DataFrame:
    def scores(word: str, name: str) -> pd.DataFrame:
        span = tensor.span(word)
        own = {"link": tensor.link[span], "word": tensor.other[span]}
        return pd.DataFrame(own | {name: tensor.score[span].astype(float)})

    return scores(first, "lmi_first").merge(scores(second, "lmi_second"), how="outer").fillna(0)


def _named(tensor: Tensor, table: pd.DataFrame) -> pd.DataFrame:
    links, words = [tensor.links[n] for n in table.link], [tensor.words[n] for n in table.word]
    return table.assign(link=links, word=words).reset_index(drop=True)


def shared_contexts(tensor: Tensor, first: str, second: str, top: int) -> pd.DataFrame:
    """The contexts behind the two words' DM cosine, each with its percent of it."""
    return _named(tensor, _by_share(_side_by_side(tensor, first, second), top))


def shared_window_words(
    path: Path | None, vocabulary: Vocabulary, pair: tuple[str, str], top: int
) -> pd.DataFrame:
    """The same for a corpus without syntax, from BOW's counts if the experiment made them."""
    rows = []
    if path and not skip_reason(path):
        counts = Counts(path)
        names = dict(zip(stable_ids(vocabulary.words).tolist(), vocabulary.words, strict=True))
        own, totals = vocabulary.rows(pair), counts.word_totals
        for batch in counts.batches():
            matrix = batch.matrix(len(vocabulary))
            f = matrix[:, own].toarray().astype(float)
            both = f.all(axis=1)
            scores = lmi(f[both], totals[own], matrix.sum(axis=1)[both, None], totals.sum())
            rows += [
                ("window", names[n], *s)
                for n, s in zip(batch.ids[both].tolist(), scores, strict=True)
            ]
    return _by_share(pd.DataFrame(rows, columns=["link", "word", "lmi_first", "lmi_second"]), top)


def _by_share(table: pd.DataFrame, top: int) -> pd.DataFrame:
    products = (table.lmi_first * table.lmi_second).astype(float)
    table = table.assign(share=100 * products / (products.sum() or 1))
    return table[table.share > 0].nlargest(top, "share").reset_index(drop=True)


def difference(tensor: Tensor, first: str, second: str, top: int) -> pd.DataFrame:
    """Contexts typical of the first word, of both, and of the second, as shares of LMI."""
    table = _side_by_side(tensor, first, second)
    a, b = (table[column] / (table[column].sum() or 1) for column in ("lmi_first", "lmi_second"))
    strengths = {
        first: (a - b)[a > 4 * b],
        "both": np.minimum(a, b)[(a <= 4 * b) & (b <= 4 * a)],
        second: (b - a)[b > 4 * a],
    }
    parts = [
        table.loc[s.nlargest(top).index].assign(typical_of=name) for name, s in strengths.items()
    ]
    return _named(tensor, pd.concat(parts))[
        ["typical_of", "link", "word", "lmi_first", "lmi_second"]
    ]
