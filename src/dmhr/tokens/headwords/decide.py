"""Adding `se` and capitals to the headwords of a batch of whole sentences."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.tokens.auxiliaries import AUXILIARIES
from dmhr.tokens.table import coded
from dmhr.tokens.trees import Trees


def with_headwords(batch: pa.Table) -> pa.Table:
    """The batch comes with headwords that have their spelling, but no `se` and no capitals."""
    trees = Trees(batch)
    forms, form_code = coded(batch, "form")
    headwords, headword_code = coded(batch, "headword")

    def form_matches(pattern: str) -> np.ndarray:
        matching = pc.match_substring_regex(forms, pattern).to_numpy(zero_copy_only=False)
        return np.append(matching[form_code], False)

    is_se = form_matches("^(?i:se)$") & ~trees.has_child(trees.pos("S"))
    has_se = trees.has_child(is_se)
    has_se |= trees.has_child(has_se & trees.label("Aux aux"))
    is_reflexive = has_se & trees.pos("V") & ~trees.word(AUXILIARIES)
    is_name = trees.tag("Np") & form_matches(r"^\p{Lu}")

    reflexives = pc.replace_substring_regex(headwords, "_V$", " se_V")
    initials = pc.utf8_upper(pc.utf8_slice_codeunits(headwords, 0, 1))
    names = pc.binary_join_element_wise(initials, pc.utf8_slice_codeunits(headwords, 1), "")
    variant = np.select([is_reflexive, is_name], [1, 2], 0)[: trees.none]
    used, code = np.unique(variant * len(headwords) + headword_code, return_inverse=True)
    distinct = pa.concat_arrays([headwords, reflexives, names]).take(used).dictionary_encode()
    column = pa.DictionaryArray.from_arrays(distinct.indices.take(code), distinct.dictionary)
    return batch.set_column(batch.schema.get_field_index("headword"), "headword", column)
