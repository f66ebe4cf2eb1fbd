"""The first pass of the corpus index: tokens, sentences, documents and arcs as they come."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.numbering import Numbering
from dmhr.core.spill import Buckets, Growing
from dmhr.index.layout import ARRAYS, FLAG_BITS, GLUED, OPENS
from dmhr.index.relations import find_relations, reflexive_verbs
from dmhr.tensor.links.tree import Trees
from dmhr.tokens.schemes import label_counts, likeliest_scheme
from dmhr.tokens.table import coded

COLUMNS = ["document", "position", "form", "word", "tag", "head", "label", "glued"]
_ARC = {
    "word": "i4",
    "relation": "i4",
    "collocate": "i4",
    "place": "u4",
    "other": "i2",
    "via": "i2",
}


class Gathered:
    """Types are `word<TAB>form`, and relations `name<TAB>link`. All are numbered as they come."""

    def __init__(self, scratch: Path, tokens: int) -> None:
        self.types, self.words, self.relations = Numbering(), Numbering(), Numbering()
        self.token = Growing(ARRAYS["token"], scratch)
        self.sentence_starts = Growing(ARRAYS["sentence_starts"], scratch)
        self.arcs = Buckets.for_rows(tokens, scratch, **_ARC)
        self.documents: list[pd.DataFrame] = []
        self._done = 0

    def add(self, batch: pa.Table, source: str, file: str) -> None:
        (forms, form), (words, word) = coded(batch, "form"), coded(batch, "word")
        word, t = word.copy(), None
        if scheme := likeliest_scheme(label_counts(batch)):
            t = Trees(batch)
            is_se = pc.equal(pc.utf8_lower(forms), "se").to_numpy(zero_copy_only=False)[form]
            reflexive = reflexive_verbs(t, np.append(is_se, False))[:-1]
            verbs, own = np.unique(word[reflexive], return_inverse=True)
            word[reflexive] = len(words) + own
            with_se = [f"{verb[:-2]} se_V" for verb in words.take(verbs).to_pylist()]
            words = pa.concat_arrays([words, pa.array(with_se, pa.string())])
        kind, pairs = pd.factorize(word.astype(np.int64) << 32 | form)
        types = pc.binary_join_element_wise(
            words.take(pairs >> 32), forms.take(pairs % 2**32), "\t"
        )
        opens = batch["position"].to_numpy() == 1
        flags = opens * np.uint8(OPENS) | batch["glued"].to_numpy() * np.uint8(GLUED)
        self.token.append((self.types.of(types).view(np.uint32) << FLAG_BITS)[kind] | flags)
        self.sentence_starts.append(self._done + np.flatnonzero(opens))
        used = np.flatnonzero(np.bincount(pairs >> 32))
        numbers = np.zeros(len(words), np.int32)
        numbers[used] = self.words.of(words.take(used))
        if t is not None and scheme:
            self._add_arcs(t, scheme, numbers[word])
        document = batch["document"].to_numpy()
        starts = np.flatnonzero(np.r_[True, document[1:] != document[:-1]])
        runs = {"start": self._done + starts, "id": document[starts]}
        self.documents.append(pd.DataFrame(runs).assign(source=source, file=file))
        self._done += len(batch)

    def _add_arcs(self, t: Trees, scheme: str, word: np.ndarray) -> None:
        parts = []
        for relation, arcs in find_relations(t, scheme):
            back = f"{relation.link}-1" if relation.link else ""
            for own, other, name in (
                (arcs.head, arcs.dependent, f"{relation.name}\t{relation.link}"),
                (arcs.dependent, arcs.head, f"{relation.inverse}\t{back}"),
            ):
                via = own if arcs.via is None else arcs.via
                parts.append((own, other, via, np.full(len(own), self.relations[name], np.int32)))
        own, other, via, relations = map(np.concatenate, zip(*parts, strict=True))
        columns = word[own], relations, word[other], self._done + own.astype(np.int64)
        self.arcs.add(columns[0] % len(self.arcs), *columns, other - own, via - own)
