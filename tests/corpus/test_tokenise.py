import random

import pytest
import reldi_tokeniser
from corpus_samples import DOCUMENT, SENTENCES, run

from dmhr.core import memo
from dmhr.corpus.tokenise import Tokenised, split_text

BITS = """
kuća Kuća ŠUMA i A V dr. prof. itd. npr. d.o.o. XIV. god. 12 3. 1.200,50 -5 15-ak . . . ! ? ... ?! …
, ; - – " „ “ » « ' ( ) :) 8) al' a@b.hr www.x.hr http://x.hr/a?b=1 #tag <b> &amp; _
"""


def by_reldi(text):
    return [line.split() for line in reldi_tokeniser.run(text, "hr", bert=True).split("\n") if line]


def test_random_text_is_split_wherever_reldi_splits_it():
    """Without the marks at which we split and it does not, the two are the same."""
    rng, bits = (
        random.Random(1),
        [bit for bit in BITS.split() if bit not in "-–\"„“»«'()" and bit[-1] != "'"],
    )
    texts = [
        "".join(rng.choice(bits) + rng.choice(["", " ", " ", "  "]) for _ in range(40))
        for _ in range(300)
    ]
    ours = [sentence.forms for text in texts for sentence in split_text(text)]
    assert ours == by_reldi("\n".join(texts))


@pytest.mark.parametrize(
    "text",
    [
        'Reče: „Idemo kući.“|Nitko ne ode.|Reče: »Ostajem!«|Svi odu.|On viče: "Stoj."|Stanu.',
        "— Kamo ćeš? — upita ga majka.|— U polje.|- Vrati se.",
        "(1) Zakon vrijedi.|(2) Kazne nema.",
        "Pita „Tko je?“ i čeka.",
    ],
)
def test_a_sentence_ends_after_a_quote_and_before_a_dash(text):
    assert list(map(Tokenised.written, split_text(text.replace("|", " ")))) == text.split("|")


def test_real_text_has_reldis_tokens_and_nearly_its_sentences(mirrored):
    text = mirrored("hr500k/dev.txt").read_text(encoding="utf-8").replace("\u00ad", "")
    ours = [sentence.forms for line in text.split("\n") for sentence in split_text(line)]
    theirs = by_reldi(text)
    assert sum(ours, []) == sum(theirs, [])
    assert len(set(map(tuple, ours)) & set(map(tuple, theirs))) > 0.97 * len(
        set(map(tuple, theirs))
    )


@pytest.mark.parametrize(
    "text",
    [
        DOCUMENT.replace("ć", "c\u0301").replace("ž", "z\u030c"),
        DOCUMENT.replace("Dž", "\u01c5").replace("nj", "\u01cc").replace("Lj", "\u01c8"),
        DOCUMENT.replace("kuća", "ku\u00adć\u200ba").replace(" baka", " \u200b ba\x01ka"),
        DOCUMENT.replace("\n", "\r\n"),
        DOCUMENT.replace("\n", "\r"),
        "\ufeff" + DOCUMENT,
        DOCUMENT.rstrip("\n"),
        *(DOCUMENT.replace(" ", space) for space in "\t\u2028\u2029\x85\x0b\x0c\x1c\u00a0"),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_other_spellings_give_the_same_conllu(tmp_path, text):
    result = run(tmp_path, text)
    assert result.sentences == SENTENCES
    assert result.text == run(tmp_path, DOCUMENT).text


def test_table_like_words_stay_words(tmp_path):
    text = 'Riječi nan i None i " i 100 % i %s su tu.'
    assert run(tmp_path, DOCUMENT + text).sentences[-1].startswith('Riječi nan i None i " i 100 %')


def test_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(memo, "_MOST_ENTRIES", 10)
    cache = memo.Memo(str.upper)
    assert [cache[f"a{n}"] for n in range(35)] == [f"A{n}" for n in range(35)]
    assert len(cache) <= 10
