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
        listed = self.trainer.skip_seq2seq(keys)
        guesses = self._guess([pair for pair, skip in zip(pairs, listed, strict=True) if not skip])
        chosen = self.trainer.ensemble(keys, [guesses.get(pair, "") for pair in pairs])
        lemmas = dict(zip(pairs, chosen, strict=True))
        for row in rows:
            row[LEMMA] = lemmas[row[FORM], row[XPOS]] or "_"

    def _guess(self, pairs: list[tuple[str, str]]) -> dict[tuple[str, str], str]:
        trainer = self.trainer
        pairs = sorted(pairs, key=lambda pair: len(pair[0]))
        words = Document([[{"id": 1, "text": form, "xpos": msd}] for form, msd in pairs])
        lemmas: list[str] = []
        edits: list[int] = []
        for batch in DataLoader(words, _BATCH_WORDS, {}, trainer.vocab, evaluation=True):
            decoded, edited = trainer.predict(batch, trainer.args["beam_size"])
            lemmas += decoded
            edits += edited or []
        lemmas = trainer.postprocess([form for form, _ in pairs], lemmas, edits)
        return dict(zip(pairs, lemmas, strict=True))
