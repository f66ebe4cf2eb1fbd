"""How many lemmas of content words are right, before and after they are chosen."""

import pandas as pd

from dmhr.annotate.conllu import LEMMA, XPOS, Sentence

_SCORED = ("Nc", "A", "Vm")


def lemma_table(gold: list[Sentence], versions: dict[str, list[Sentence]]) -> pd.DataFrame:
    """On common nouns, adjectives and main verbs, with case ignored.

    `unseen` counts the distinct lemmas given to them that no word of the gold has.
    """
    truth = [row for sentence in gold for row in sentence.rows]
    lemmas, rows = {row[LEMMA].lower() for row in truth}, []
    for name, sentences in versions.items():
        given = (row for sentence in sentences for row in sentence.rows)
        pairs = [
            (right[LEMMA].lower(), own[LEMMA].lower())
            for right, own in zip(truth, given, strict=True)
            if right[XPOS].startswith(_SCORED)
        ]
        accuracy = 100 * sum(right == own for right, own in pairs) / len(pairs) if pairs else None
        rows.append((name, len(pairs), accuracy, len({own for _, own in pairs} - lemmas)))
    return pd.DataFrame(rows, columns=["lemmas", "n", "accuracy", "unseen"])
