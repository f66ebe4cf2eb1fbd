"""The two dependency label schemes, and how a file's labels show which one it uses."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from dmhr.errors import InputError

LABELS = {
    "setimes": frozenset(
        {"Adv", "Ap", "Atr", "Atv", "Aux", "Co", "Elp", "Obj", "Oth", "Pnom", "Pred", "Prep"}
        | {"Punc", "Sb", "Sub"}
    ),
    "ud": frozenset(
        {"acl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "clf"}
        | {"compound", "conj", "cop", "csubj", "dep", "det", "discourse", "dislocated", "expl"}
        | {"fixed", "flat", "goeswith", "iobj", "list", "mark", "nmod", "nsubj", "nummod", "obj"}
        | {"obl", "orphan", "parataxis", "punct", "reparandum", "root", "vocative", "xcomp"}
    ),
}
# Related schemes share most labels with ours, so only a few strays are let through.
MAX_STRAY_SHARE = 0.02
_STRAYS_SHOWN = 5


def base_label(label: str) -> str:
    """`nummod:gov` is a kind of `nummod`."""
    return label.partition(":")[0]


def label_counts(tokens: pa.Table) -> dict[str, int]:
    """How often each label occurs in rows of a token table."""
    labels = tokens["label"].combine_chunks()
    counts = np.bincount(labels.indices.to_numpy(), minlength=len(labels.dictionary))
    pairs = zip(labels.dictionary.to_pylist(), counts.tolist(), strict=True)
    return {label: count for label, count in pairs if label and count}


def likeliest_scheme(counts: Mapping[str, int]) -> str | None:
    """The scheme that has most of these counted labels; None when it has none."""
    strays = {scheme: sum(_strays(counts, scheme).values()) for scheme in LABELS}
    best = min(strays, key=strays.__getitem__)
    return best if strays[best] < sum(counts.values()) else None


def checked_scheme(counts: Mapping[str, int], file: str) -> str | None:
    """The scheme of a file's counted labels; None when it has no labels."""
    scheme = likeliest_scheme(counts)
    strays = _strays(counts, scheme) if scheme else counts
    stray_total = sum(strays.values())
    total = sum(counts.values())
    if stray_total > MAX_STRAY_SHARE * total:
        examples = ", ".join(sorted(strays, key=lambda label: -strays[label])[:_STRAYS_SHOWN])
        raise InputError(
            f"{file}: unknown label scheme: {stray_total:,} of {total:,} dependency "
            f"labels do not fit ({examples}). Use either SETimes.HR or Universal Dependencies "
            "v2 labels throughout."
        )
    return scheme


def _strays(counts: Mapping[str, int], scheme: str) -> Mapping[str, int]:
    """The counts of the labels that the scheme lacks."""
    known = LABELS[scheme]
    return {label: count for label, count in counts.items() if base_label(label) not in known}
