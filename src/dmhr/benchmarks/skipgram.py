"""SGNS and FASTTEXT on one core, against gensim's on all."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from gensim.models import FastText, Word2Vec

from dmhr.api.folder import RunFolder
from dmhr.benchmarks.accuracy import accuracy, mixed_questions
from dmhr.benchmarks.measure import PeerRow, all_cores, measure, row
from dmhr.benchmarks.setting import SEED
from dmhr.config.models import EmbeddingDefinition
from dmhr.config.settings import Settings
from dmhr.models.kinds.inputs import ModelInputs, build_model
from dmhr.models.model import Model
from dmhr.models.vectors import centred
from dmhr.tokens.vocabulary.stream import read_chunks
from dmhr.tokens.vocabulary.words import Vocabulary

_MOST_POINTS = 2  # two seeds differ by about one


def ours(results: Path, definition: EmbeddingDefinition) -> Callable[[], Model]:
    inputs = ModelInputs(
        Vocabulary.load(results / "vocabulary"), SEED, results, stream=results / "stream"
    )
    return lambda: build_model(definition, inputs)


def gensim(results: Path, definition: EmbeddingDefinition) -> Callable[[], Model]:
    words, sentences = Vocabulary.load(results / "vocabulary").words, []
    for chunk in read_chunks(results / "stream"):
        for sentence in np.split(chunk.words, np.cumsum(chunk.lengths)[:-1]):
            sentences.append([words[number] for number in sentence.tolist() if number >= 0])
    np.random.default_rng(SEED).shuffle(sentences)
    same = definition.model_dump(include={"window", "negative", "sample", "epochs"})
    same |= {"vector_size": definition.dimensions, "alpha": definition.learning_rate}
    train = Word2Vec
    if definition.kind == "fasttext":
        train = FastText
        same |= {"min_n": definition.min_n, "max_n": definition.max_n}

    def work() -> Model:
        trained = train(sentences, sg=1, min_count=1, seed=SEED, workers=all_cores(), **same)
        return Model.of(words, centred(trained.wv[words]))

    return work


def run(results: Path) -> list[PeerRow]:
    questions = mixed_questions(results)
    settings = Settings.model_validate(RunFolder(results).description["settings"])
    rows = []
    for name, peer_name in {"SGNS": "gensim Word2Vec", "FASTTEXT": "gensim FastText"}.items():
        definition = settings.definitions[name]
        our_run = measure(ours, results, definition)
        peer_run = measure(gensim, results, definition)
        our_accuracy = accuracy(our_run.answer, questions)
        peer_accuracy = accuracy(peer_run.answer, questions)
        agreement = f"accuracy {our_accuracy:.1f} against {peer_accuracy:.1f}"
        if our_accuracy < peer_accuracy - _MOST_POINTS:
            raise ArithmeticError(f"{name}: {agreement}")
        rows.append(
            row("skipgram", peer_name, our_run, peer_run, agreement, f"{results.name}: {name}")
        )
    return rows
