"""Annotation with a UDPipe model."""

from pathlib import Path

from ufal import udpipe

from dmhr.annotate.conllu import Sentence, format_sentences, parse_sentences
from dmhr.annotate.udpipe.setup import MODEL_FILE
from dmhr.errors import InputError

_GREEDY = "beam_search=1"


class Annotator:
    def __init__(self, folder: Path) -> None:
        self.model = udpipe.Model.load(str(folder / MODEL_FILE))
        if self.model is None:
            raise InputError(f"{folder / MODEL_FILE} is not a UDPipe model")

    def annotate(self, sentences: list[Sentence]) -> list[Sentence]:
        return self._run(sentences, udpipe.Pipeline.DEFAULT)

    def parse(self, sentences: list[Sentence]) -> list[Sentence]:
        return self._run(sentences, udpipe.Pipeline.NONE)

    def _run(self, sentences: list[Sentence], tagger: str) -> list[Sentence]:
        pipeline = udpipe.Pipeline(self.model, "conllu", tagger, _GREEDY, "conllu")
        error = udpipe.ProcessingError()
        text = pipeline.process(format_sentences(sentences), error)
        if error.occurred():
            raise InputError(f"UDPipe cannot annotate its input: {error.message}")
        return parse_sentences(text)
