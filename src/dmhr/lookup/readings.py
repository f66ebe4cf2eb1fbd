"""From what a user types, such as `kuće`, to the words that it may stand for."""

import unicodedata
from pathlib import Path

import pyarrow.parquet as pq
from rapidfuzz import process
from rapidfuzz.distance import OSA

from dmhr.core.text import lemma_of, make_word
from dmhr.errors import InputError
from dmhr.tokens.vocabulary.words import Vocabulary

_TAGS = "NAVRPSCMQIYX"
# A reading this much rarer than the commonest is most likely the tagger's mistake.
_NOISE = 0.02


def readings(typed: str, vocabulary: Vocabulary, forms: Path) -> list[str]:
    """Words with this lemma first, then words with this form; the more frequent first."""
    typed = typed.strip()
    if (
        typed[-2:-1] == "_"
        and (tagged := make_word(typed[:-2], typed[-1].upper())) in vocabulary.index
    ):
        return [tagged]
    text = lemma_of(make_word(typed, "X"))
    as_lemma = {word: n for tag in _TAGS if (n := vocabulary.count_of(word := f"{text}_{tag}"))}
    table = pq.read_table(forms, filters=[("form", "=", text)])
    counts = (
        dict(zip(table["word"].to_pylist(), table["count"].to_pylist(), strict=True)) | as_lemma
    )
    if not counts:
        close = suggestions(text, vocabulary)
        hint = f"; did you mean {', '.join(close)}?" if close else ""
        raise InputError(f"`{typed}` is not in this corpus's vocabulary{hint}")
    top = max(counts.values())
    # A rare "lemma" spelled like a common word's form is a form that was left unlemmatised.
    ranked = sorted(
        counts, key=lambda w: (not (w in as_lemma and counts[w] >= top / 4), -counts[w], w)
    )
    return [word for word in ranked if counts[word] >= _NOISE * top]


def without_diacritics(text: str) -> str:
    return unicodedata.normalize("NFD", text.replace("đ", "d")).encode("ascii", "ignore").decode()


def suggestions(text: str, vocabulary: Vocabulary, top: int = 5) -> list[str]:
    plain = [without_diacritics(lemma_of(word)) for word in vocabulary.words]
    near = process.extract(
        without_diacritics(text), plain, scorer=OSA.distance, score_cutoff=2, limit=None
    )
    near.sort(key=lambda match: (match[1], -vocabulary.counts[match[2]]))
    return list(dict.fromkeys(lemma_of(vocabulary.words[row]) for _, _, row in near))[:top]
