"""SGNS and FASTTEXT on one core, against gensim's on all."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import FastText, Word2Vec

from dmhr.api.folder import RunFolder
from dmhr.benchmarks.measure import all_cores, measure, row
from dmhr.benchmarks.setting import SEED
from dmhr.config.definitions import definition_of
from dmhr.evaluation.answers import answer
from dmhr.evaluation.results import load_questions
from dmhr.models.kinds.inputs import ModelInputs, build_model
from dmhr.models.model import Model
from dmhr.models.vectors import centred
from dmhr.questions.columns import select
from dmhr.tokens.vocabulary.stream import read_chunks
from dmhr.tokens.vocabulary.words import Vocabulary

_MOST_POINTS = 2  # two seeds differ by about one


def ours(results: Path, definition: dict[str, Any]) -> Callable[[], Model]:
    given = ModelInputs(
        Vocabulary.load(results / "vocabulary"), SEED, results, stream=results / "stream"
    )
    return lambda: build_model(definition, given)


def gensim(results: Path, definition: dict[str, Any]) -> Callable[[], Model]:
    words, sentences = Vocabulary.load(results / "vocabulary").words, []
    for chunk in read_chunks(results / "stream"):
        for own in np.split(chunk.words, np.cumsum(chunk.lengths)[:-1]):
            sentences.append([words[n] for n in own.tolist() if n >= 0])
    np.random.default_rng(SEED).shuffle(sentences)
    same = {key: definition[key] for key in ("window", "negative", "sample", "epochs")}
    same |= {"vector_size": definition["dimensions"], "alpha": definition["learning_rate"]}
    if subwords := definition["kind"] == "fasttext":
        same |= {key: definition[key] for key in ("min_n", "max_n")}
    train = FastText if subwords else Word2Vec

    def work() -> Model:
        trained = train(sentences, sg=1, min_count=1, seed=SEED, workers=all_cores(), **same)
        return Model.of(words, centred(trained.wv[words]))

    return work


def run(results: Path) -> list[dict[str, Any]]:
    questions, rows = select(load_questions(results / "questions"), "mixed"), []
    for name, peer_name in {"SGNS": "gensim Word2Vec", "FASTTEXT": "gensim FastText"}.items():
        definition = definition_of(RunFolder(results).description["settings"], name)
        own, peer = (measure(side, results, definition) for side in (ours, gensim))
        right = [100 * answer(side.answer, questions).credit.mean() for side in (own, peer)]
        agreement = "accuracy {:.1f} against {:.1f}".format(*right)
        if right[0] < right[1] - _MOST_POINTS:
            raise ArithmeticError(f"{name}: {agreement}")
        rows.append(row("skipgram", peer_name, own, peer, agreement, f"{results.name}: {name}"))
    return rows
