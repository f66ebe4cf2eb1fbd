"""Choosing lemmas for sentences that are held as rows, with their own text as the corpus."""

from collections import Counter
from collections.abc import Iterable

from dmhr.annotate.conllu import FEATS, FORM, LEMMA, UPOS, XPOS, Sentence
from dmhr.annotate.lemmas.choice import Chooser
from dmhr.annotate.lemmas.lexicon import Lexicon
from dmhr.annotate.lemmas.spelling import Speller
from dmhr.annotate.lemmas.token import Token
from dmhr.annotate.msd import features_of


def count_tokens(sentences: Iterable[Sentence]) -> Counter[Token]:
    return Counter(_token_of(row) for sentence in sentences for row in sentence.rows)


def chosen_tokens(counts: Counter[Token], lexicon: Lexicon) -> dict[Token, Token]:
    """For each token, the token with its chosen lemma, in the treebank's spelling."""
    tokens = sorted(counts, key=lambda token: (token.form.lower(), token))
    counted = [(token, counts[token]) for token in tokens]
    chooser = Chooser(lexicon)
    batches = list(chooser.scored(counted))
    chooser.learn(batches)
    return dict(chooser.choose(counted, batches))


def spelled_tokens(counts: Counter[Token], lexicon: Lexicon) -> dict[Token, Token]:
    """For each token, the token with its chosen lemma as a dictionary spells it."""
    chosen = chosen_tokens(counts, lexicon)
    speller = Speller(lexicon)
    for token, count in counts.items():
        speller.count(chosen[token], count)
    spellings = speller.spellings()
    return {old: spellings.applied(new) for old, new in chosen.items()}


def rewritten(sentence: Sentence, chosen: dict[Token, Token]) -> Sentence:
    """A copy of the sentence with the chosen lemmas and tags."""
    rows = [list(row) for row in sentence.rows]
    for row in rows:
        token = chosen[_token_of(row)]
        if token.xpos != row[XPOS]:
            row[FEATS] = features_of(token.xpos)
        row[FORM], row[LEMMA], row[UPOS], row[XPOS] = token
    return Sentence(sentence.comments, rows)


def _token_of(row: list[str]) -> Token:
    return Token(row[FORM], row[LEMMA], row[UPOS], row[XPOS])
