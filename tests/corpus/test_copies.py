import random

import numpy as np
import pytest
from corpus_samples import DOCUMENT, FILTERS, SENTENCES

from dmhr.corpus.copies import originals, signature
from dmhr.corpus.drops import Drops
from dmhr.corpus.filter_files import kept_sentences


def runs(words):
    return set(zip(words, words[1:], words[2:], strict=False))


@pytest.mark.parametrize("seed", range(3))
def test_near_copies_are_found_in_any_order_and_others_are_not(seed):
    rng = random.Random(seed)
    texts = [[f"w{rng.randrange(300)}" for _ in range(200)] for _ in range(40)]
    texts += [text[:90] + text[93:] for text in texts[:20]]
    texts += [text[:100] + text[:100:-1] for text in texts[20:40]]
    signatures, tokens = np.array(list(map(signature, texts))), np.array(list(map(len, texts)))
    shared = len(runs(texts[20]) & runs(texts[60])) / len(runs(texts[20]) | runs(texts[60]))
    assert (signatures[20:40] == signatures[60:]).mean() == pytest.approx(shared, abs=0.05)
    found = originals(signatures, tokens, np.arange(80))
    assert found.tolist() == [-1] * 40 + list(range(20)) + [-1] * 20
    order = np.random.default_rng(seed).permutation(80)
    again = originals(signatures[order], tokens[order], order)
    assert np.where(again < 0, -1, order[again]).tolist() == found[order].tolist()


def test_a_copy_is_dropped_and_counted(tmp_path):
    (tmp_path / "a.txt").write_text(f"{DOCUMENT}\n{DOCUMENT.replace('.', '!')}", "utf-8")
    kept = list(kept_sentences(tmp_path / "a.txt", FILTERS, drops := Drops()))
    assert [line[:-1] for line in kept] == [line[:-1] for line in SENTENCES]
    assert drops.counts["copy"] == drops.counts["kept"] and "is like a.txt/" in drops.listing()
    with_copies = FILTERS.model_copy(update={"disabled": ["copy"]})
    assert len(list(kept_sentences(tmp_path / "a.txt", with_copies, drops))) == 10
