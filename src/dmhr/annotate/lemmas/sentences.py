"""Choosing lemmas for sentences that are held as rows, with their own text as the corpus."""

from collections import Counter
from collections.abc import Iterable

from dmhr.annotate.conllu import FEATS, FORM, XPOS, Sentence
from dmhr.annotate.lemmas.choice import Chooser
from dmhr.annotate.lemmas.lexicon import Lexicon
from dmhr.annotate.lemmas.token import Token
from dmhr.annotate.msd import features_of


def count_tokens(sentences: Iterable[Sentence]) -> Counter[Token]:
    return Counter(Token(*row[FORM:FEATS]) for sentence in sentences for row in sentence.rows)


def chosen_tokens(counts: Counter[Token]) -> dict[Token, Token]:
    counted = sorted(counts.items(), key=lambda item: (item[0].form.lower(), item[0]))
    chooser = Chooser(Lexicon.load())
    chooser.learn(counted)
    return dict(chooser.choose(counted))


def rewritten(sentence: Sentence, chosen: dict[Token, Token]) -> Sentence:
    rows = []
    for row in sentence.rows:
        token = chosen[Token(*row[FORM:FEATS])]
        features = row[FEATS] if token.xpos == row[XPOS] else features_of(token.xpos)
        rows.append([*row[:FORM], *token, features, *row[FEATS + 1 :]])
    return Sentence(sentence.comments, rows)
