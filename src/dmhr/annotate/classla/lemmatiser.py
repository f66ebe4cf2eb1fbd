"""CLASSLA's lemmatiser, asked once for each distinct pair of a form and an MSD."""

from typing import Any

from classla import Document
from classla.models.lemma.data import DataLoader

from dmhr.annotate.conllu import FORM, LEMMA, XPOS, Sentence

# Decoding goes on until a batch's longest word ends, so batches hold words of one length.
_BATCH_WORDS = 250


class Lemmatiser:
    def __init__(self, trainer: Any) -> None:
        self.trainer = trainer

    def __call__(self, sentences: list[Sentence]) -> None:
        """Fill in LEMMA."""
        rows = [row for sentence in sentences for row in sentence.rows]
        pairs = list(dict.fromkeys((row[FORM], row[XPOS]) for row in rows))
        keys = [(form.lower(), msd) for form, msd in pairs]
        in_dictionary = self.trainer.skip_seq2seq(keys)
        unlisted = [pair for pair, listed in zip(pairs, in_dictionary, strict=True) if not listed]
        guesses = self._guess(unlisted)
        chosen = self.trainer.ensemble(keys, [guesses.get(pair, "") for pair in pairs])
        lemmas = dict(zip(pairs, chosen, strict=True))
        for row in rows:
            row[LEMMA] = lemmas[row[FORM], row[XPOS]] or "_"

    def _guess(self, pairs: list[tuple[str, str]]) -> dict[tuple[str, str], str]:
        """The network's lemma for each pair of a form and an MSD."""
        trainer = self.trainer
        pairs = sorted(pairs, key=lambda pair: len(pair[0]))
        words = Document([[{"id": 1, "text": form, "xpos": msd}] for form, msd in pairs])
        lemmas: list[str] = []
        edits: list[int] = []
        for batch in DataLoader(words, _BATCH_WORDS, {}, trainer.vocab, evaluation=True):
            batch_lemmas, batch_edits = trainer.predict(batch, trainer.args["beam_size"])
            lemmas += batch_lemmas
            edits += batch_edits or []
        lemmas = trainer.postprocess([form for form, _ in pairs], lemmas, edits)
        return dict(zip(pairs, lemmas, strict=True))
