"""Adding `se` and capitals to the headwords of a batch of whole sentences."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.core.text import lemma_of, pos_of
from dmhr.tokens.headwords import names
from dmhr.tokens.headwords.batch import Batch
from dmhr.tokens.headwords.evidence import HeadwordEvidence, judged, survey
from dmhr.tokens.headwords.names import NameSigns, Naming
from dmhr.tokens.headwords.reflexives import Reflexivity, VerbSigns, takes_se
from dmhr.tokens.headwords.rulings import Rulings, rulings_on
from dmhr.tokens.headwords.signs import Signs, cues_and_signs
from dmhr.tokens.table import coded, with_only_used_values


def with_headwords(
    table: pa.Table,
    evidence: HeadwordEvidence | None = None,
    corrections: Corrections | None = None,
) -> pa.Table:
    """The table comes with headwords that have their spelling, but no `se` and no capitals.

    Without `evidence`, the table is taken for the whole corpus.
    """
    batch = Batch(table)
    _, signs = cues_and_signs(batch)
    decider = Decider(batch.words, evidence or judged([survey(table)]), corrections)
    return decider.changes(table, signs).applied_to(table)


class Changes(NamedTuple):
    """The tokens that get `se` or capitals."""

    rows: np.ndarray
    headwords: pa.DictionaryArray  # of those rows

    def applied_to(self, table: pa.Table) -> pa.Table:
        """The column's dictionary has each headword once, and none that no token has."""
        words, codes = coded(table, "headword")
        codes = codes.copy()
        codes[self.rows] = len(words) + self.headwords.indices.to_numpy()
        texts = pa.concat_arrays([words, self.headwords.dictionary])
        column = pa.DictionaryArray.from_arrays(codes, texts, safe=False)
        texts, codes = coded(with_only_used_values(pa.table({"headword": column})), "headword")
        distinct = texts.dictionary_encode()
        codes = distinct.indices.to_numpy().take(codes)
        column = pa.DictionaryArray.from_arrays(codes, distinct.dictionary, safe=False)
        return table.set_column(table.schema.get_field_index("headword"), "headword", column)


class Decider:
    """Serves the batches whose column `headword` has the dictionary `words`."""

    def __init__(
        self, words: pa.Array, evidence: HeadwordEvidence, corrections: Corrections | None
    ) -> None:
        self._words = words
        self._verdicts = evidence.verdicts_on(words)
        self._spellings = evidence.spellings
        self._corrections = corrections

    def changes(self, table: pa.Table, signs: Signs) -> Changes:
        rulings = rulings_on(table, self._corrections)
        _, word_code = coded(table, "headword")

        def as_reflexive(code: int, verb: str) -> str:
            return f"{lemma_of(verb)} se_V"

        def with_one_capital(code: int, word: str) -> str:
            return names.capitalised(word)

        def as_name(code: int, word: str) -> str:
            spelling = rulings.spellings.get(word) or self._spellings[self._verdicts.spelling[code]]
            return f"{spelling}_{pos_of(word)}" if spelling else names.capitalised(word)

        reflexives = self._reflexives(signs.verbs, word_code, rulings)
        as_spelled, plain_names = self._names(signs.names, word_code, rulings)
        headwords = [
            self._changed(word_code[reflexives], as_reflexive),
            self._changed(word_code[as_spelled], as_name),
            self._changed(word_code[plain_names], with_one_capital),
        ]
        rows = np.concatenate([reflexives, as_spelled, plain_names])
        return Changes(rows, pa.concat_arrays(headwords))

    def _reflexives(self, verbs: VerbSigns, word_code: np.ndarray, rulings: Rulings) -> np.ndarray:
        words, is_ruled = word_code[verbs.row], rulings.reflexive[verbs.row]
        least = np.where(is_ruled, Reflexivity.SOMETIMES, Reflexivity.NEVER)
        reflexivity = np.maximum(self._verdicts.reflexivity[words], least)
        share_with_se = np.maximum(self._verdicts.share_with_se[words], is_ruled)
        return verbs.row[takes_se(verbs, reflexivity, share_with_se)]

    def _names(
        self, signs: NameSigns, word_code: np.ndarray, rulings: Rulings
    ) -> tuple[np.ndarray, np.ndarray]:
        """The rows of the names that get their word's usual capitals, and of those that get one."""
        is_name = (self._verdicts.naming.take(word_code) >= signs.least_naming) & ~rulings.common
        # *Sad* at the start of a sentence is not *SAD*, and is a name only if its tag says so.
        opening = np.flatnonzero(is_name & signs.opens_plainly & ~rulings.name)
        other_words = opening[self._verdicts.spelling[word_code[opening]] > 0]
        is_name[other_words] = False
        is_tagged = signs.least_naming[other_words] == Naming.TAGGED
        return np.flatnonzero(is_name | rulings.name), other_words[is_tagged]

    def _changed(self, codes: np.ndarray, change: Callable[[int, str], str]) -> pa.DictionaryArray:
        """`change` is called once for each distinct word, with its code."""
        distinct, indices = np.unique(codes, return_inverse=True)
        texts = list(map(change, distinct.tolist(), self._words.take(distinct).to_pylist()))
        return pa.array(texts, pa.string()).dictionary_encode().take(indices)
