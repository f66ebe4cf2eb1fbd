"""A word's contexts as the papers weigh them, by LMI: alone, and beside another word's."""

import numpy as np
import pandas as pd

from dmhr.api.run import Run
from dmhr.core.hashing import stable_ids
from dmhr.models.contexts.counts import Counts
from dmhr.models.weighting import lmi
from dmhr.tensor.tensor import Tensor

_SIDE_BY_SIDE = ["link", "word", "lmi_first", "lmi_second"]
# A context is typical of a word if it has this many times the share of the other word's LMI.
_TYPICAL = 4


def strongest_tuples(tensor: Tensor, word: str, links: int, top: int) -> pd.DataFrame:
    """The `top` tuples under each of the word's strongest links."""
    span = tensor.span(word)
    scores, others = tensor.score[span], tensor.other[span]
    link_numbers, group_of = np.unique(tensor.link[span], return_inverse=True)
    rows = []
    for group in np.argsort(-np.bincount(group_of, scores), kind="stable")[:links]:
        link = tensor.links[link_numbers[group]]
        tuples = np.flatnonzero(group_of == group)
        for place in tuples[np.argsort(-scores[tuples], kind="stable")[:top]]:
            rows.append((link, tensor.words[others[place]], float(scores[place])))
    return pd.DataFrame(rows, columns=["link", "word", "lmi"])


def tuple_difference(tensor: Tensor, first: str, second: str, top: int) -> pd.DataFrame:
    """Contexts typical of the first word, of both, and of the second, as shares of LMI."""
    table = _tuples_side_by_side(tensor, first, second)
    first_share, second_share = _shares(table.lmi_first), _shares(table.lmi_second)
    of_first = first_share > _TYPICAL * second_share
    of_second = second_share > _TYPICAL * first_share
    strengths = {
        first: (first_share - second_share)[of_first],
        "both": np.minimum(first_share, second_share)[~of_first & ~of_second],
        second: (second_share - first_share)[of_second],
    }
    groups = [
        table.loc[strength.nlargest(top).index].assign(typical_of=name)
        for name, strength in strengths.items()
    ]
    return _with_names(tensor, pd.concat(groups))[["typical_of", *_SIDE_BY_SIDE]]


def shared_contexts(run: Run, first: str, second: str, top: int) -> pd.DataFrame:
    """The contexts behind two words' cosine in DM, each with its percent of it.

    A corpus without syntax has the window words behind BOW's instead, if it counted them.
    """
    if run.built("tensor"):
        tuples = _tuples_side_by_side(run.tensor, first, second)
        return _with_names(run.tensor, _largest_shares(tuples, top))
    rows = _shared_window_words(run, first, second) if run.built("contexts/bow") else []
    return _largest_shares(pd.DataFrame(rows, columns=_SIDE_BY_SIDE), top)


def _tuples_side_by_side(tensor: Tensor, first: str, second: str) -> pd.DataFrame:
    """Links and words are still the tensor's numbers."""

    def tuples_of(word: str, score_column: str) -> pd.DataFrame:
        span = tensor.span(word)
        scores = tensor.score[span].astype(float)
        return pd.DataFrame(
            {"link": tensor.link[span], "word": tensor.other[span], score_column: scores}
        )

    both = tuples_of(first, "lmi_first").merge(tuples_of(second, "lmi_second"), how="outer")
    return both.fillna(0)


def _with_names(tensor: Tensor, table: pd.DataFrame) -> pd.DataFrame:
    links = [tensor.links[number] for number in table.link]
    words = [tensor.words[number] for number in table.word]
    return table.assign(link=links, word=words).reset_index(drop=True)


def _shared_window_words(run: Run, first: str, second: str) -> list[dict[str, str | float]]:
    vocabulary, counts = run.vocabulary, Counts(run.files.artefact("contexts/bow"))
    word_of_id = dict(zip(stable_ids(vocabulary.words).tolist(), vocabulary.words, strict=True))
    pair, word_totals = vocabulary.rows([first, second]), counts.word_totals
    rows: list[dict[str, str | float]] = []
    if min(pair) < 0:  # a headword may be common enough for a model, while its papers' word is not
        return rows
    for batch in counts.batches():
        matrix = batch.matrix(len(vocabulary))  # a row for each context, a column for each word
        together = matrix[:, pair].toarray().astype(float)
        shared = together.all(axis=1)
        context_totals = matrix.sum(axis=1)[shared, None]
        scores = lmi(together[shared], word_totals[pair], context_totals, word_totals.sum())
        for context, (of_first, of_second) in zip(batch.ids[shared].tolist(), scores, strict=True):
            word = word_of_id[context]
            rows.append(
                {"link": "window", "word": word, "lmi_first": of_first, "lmi_second": of_second}
            )
    return rows


def _shares(scores: pd.Series) -> pd.Series:
    return scores / (scores.sum() or 1)


def _largest_shares(table: pd.DataFrame, top: int) -> pd.DataFrame:
    products = (table.lmi_first * table.lmi_second).astype(float)
    table = table.assign(share=100 * products / (products.sum() or 1))
    return table[table.share > 0].nlargest(top, "share").reset_index(drop=True)
