"""Adding `se` and capitals to the headwords of a batch of whole sentences."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.core.text import lemma_of, pos_of
from dmhr.tokens.headwords import names
from dmhr.tokens.headwords.batch import Batch
from dmhr.tokens.headwords.clitics import find_chains
from dmhr.tokens.headwords.evidence import HeadwordEvidence, Verdicts, judged, survey
from dmhr.tokens.headwords.reflexives import Reflexivity, takes_se
from dmhr.tokens.headwords.rulings import Rulings, rulings_on


def with_headwords(
    table: pa.Table,
    evidence: HeadwordEvidence | None = None,
    corrections: Corrections | None = None,
) -> pa.Table:
    """The table comes with headwords that have their spelling, but no `se` and no capitals.

    Without `evidence`, the table is taken for the whole corpus.
    """
    evidence = evidence or judged([survey(table)])
    batch = Batch(table)
    rulings = rulings_on(batch, corrections)
    of_word = evidence.verdicts_on(batch.words)
    of_token = of_word.take(batch.word_code)

    def as_reflexive(code: int, verb: str) -> str:
        return f"{lemma_of(verb)} se_V"

    def with_one_capital(code: int, word: str) -> str:
        return names.capitalised(word)

    def as_name(code: int, word: str) -> str:
        spelling = rulings.spellings.get(word) or evidence.spellings[of_word.spelling[code]]
        return f"{spelling}_{pos_of(word)}" if spelling else names.capitalised(word)

    column = _HeadwordColumn(batch)
    column.change(_reflexive_tokens(batch, of_token, rulings), as_reflexive)
    name_tokens = _name_tokens(batch, of_token, rulings)
    column.change(name_tokens.as_spelled, as_name)
    column.change(name_tokens.with_one_capital, with_one_capital)
    return table.set_column(table.schema.get_field_index("headword"), "headword", column.finished())


def _reflexive_tokens(batch: Batch, verdicts: Verdicts, rulings: Rulings) -> np.ndarray:
    least = np.where(rulings.reflexive, Reflexivity.SOMETIMES, Reflexivity.NEVER)
    reflexivity = np.maximum(verdicts.reflexivity, least)
    share_with_se = np.maximum(verdicts.share_with_se, rulings.reflexive)
    return takes_se(batch, find_chains(batch), reflexivity, share_with_se)


class _Names(NamedTuple):
    """Tests of each token."""

    as_spelled: np.ndarray  # with its word's usual capitals
    with_one_capital: np.ndarray


def _name_tokens(batch: Batch, verdicts: Verdicts, rulings: Rulings) -> _Names:
    cues = names.name_cues(batch)
    is_name = names.is_name(cues, verdicts.naming) & ~rulings.common
    # *Sad* at the start of a sentence is not *SAD*, and is a name only if its tag says so.
    is_other_word = cues.opening & (verdicts.spelling > 0) & ~batch.form(names.UNUSUAL_CAPITALS)
    is_ruled = rulings.name & batch.form(names.ANY_CAPITAL)
    return _Names(
        as_spelled=(is_name & ~is_other_word) | is_ruled,
        with_one_capital=is_name & is_other_word & cues.opening_tagged & ~is_ruled,
    )


class _HeadwordColumn:
    def __init__(self, batch: Batch) -> None:
        self._texts: pa.Array = batch.words
        self._codes = batch.word_code[: batch.none].copy()

    def change(self, tokens: np.ndarray, changed: Callable[[int, str], str]) -> None:
        """`changed` is called once for each distinct headword of these tokens, with its code."""
        rows = np.flatnonzero(tokens[: len(self._codes)])
        old_codes, new_code = np.unique(self._codes[rows], return_inverse=True)
        new_texts = map(changed, old_codes.tolist(), self._texts.take(old_codes).to_pylist())
        self._codes[rows] = len(self._texts) + new_code
        self._texts = pa.concat_arrays([self._texts, pa.array(list(new_texts), pa.string())])

    def finished(self) -> pa.DictionaryArray:
        """With each headword once, and none that no token has."""
        is_used = np.bincount(self._codes, minlength=len(self._texts)) > 0
        distinct = self._texts.filter(is_used).dictionary_encode()
        row_among_used = (np.cumsum(is_used) - 1)[self._codes]
        indices = distinct.indices.to_numpy()[row_among_used]
        return pa.DictionaryArray.from_arrays(indices, distinct.dictionary, safe=False)
