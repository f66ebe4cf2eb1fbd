import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import scipy.sparse as sp
from toys import defined, vocabulary_of

from dmhr.config.loading import load_settings
from dmhr.core.storage import writing
from dmhr.evaluation.answers import rank_synonyms
from dmhr.models.columns import among_in_column, in_column
from dmhr.models.kinds.inputs import ModelInputs, build_model
from dmhr.models.kinds.word2vec import export_vectors
from dmhr.models.model import Model
from dmhr.models.neighbours import among

PAIRS = [
    ("bojati_V", "bojati se_V", 30),
    ("bojati_V", "bojati_V", 6),
    ("kamatan_A", "kamatni_A", 20),
    ("kamatni_A", "kamatni_A", 7),
    ("most_N", "Most_N", 90),
    ("most_N", "most_N", 10),
    ("novčan_A", "novčani_A", 9),
    ("zagreb_N", "Zagreb_N", 50),
    ("zagreb_N", "zagreb_N", 1),
]
VECTORS = {
    "Most_N": [1, 0],
    "Zagreb_N": [2, 0],
    "bojati se_V": [3, 0],
    "bojati_V": [4, 0],
    "kamatni_A": [5, 0],
    "most_N": [0, 6],
    "novčani_A": [7, 7],
}


class Map:
    table = pa.table(list(zip(*PAIRS, strict=True)), names=["word", "headword", "count"])


def vocabulary(column):
    counts = Map.table.to_pandas().groupby(column)["count"].sum()
    words = vocabulary_of(counts[counts > 1].to_dict())
    words.column = column
    words.names = frozenset(word for word in words.words if word[0].isupper())
    return words


def of_headwords(matrix_of=np.array):
    model = Model.of(list(VECTORS), matrix_of(np.array(list(VECTORS.values()))))
    model.column = "headword"
    return model


@pytest.mark.parametrize("matrix_of", [np.array, sp.csr_array])
def test_a_word_takes_its_commonest_headword_and_a_name_only_as_a_last_resort(matrix_of):
    model = in_column(of_headwords(matrix_of), vocabulary("word"), Map)
    matrix = sp.csr_array(model.matrix).toarray()
    assert {word: matrix[row].tolist() for word, row in model.index.items()} == {
        "bojati_V": [3, 0],
        "kamatan_A": [5, 0],
        "kamatni_A": [5, 0],
        "most_N": [0, 6],
        "novčan_A": [7, 7],
        "zagreb_N": [2, 0],
    }


def test_a_words_other_spelling_is_no_rival_of_its_synonym():
    model = in_column(of_headwords(), vocabulary("word"), Map)
    synonyms = pd.DataFrame({"target": ["kamatan_A"], "synonym": ["novčan_A"], "pos": ["A"]})
    assert rank_synonyms(model, synonyms, vocabulary("word")).ahead.tolist() == [0]


def test_an_ensemble_joins_models_of_both_columns(tmp_path, monkeypatch):
    monkeypatch.setattr("dmhr.models.kinds.ensemble.WordMap", lambda path: Map)
    words = vocabulary("word").words
    Model.of(words, np.eye(len(words))).save(tmp_path / "WORDS")
    of_headwords().save(tmp_path / "HEADS")
    members = [tmp_path / "WORDS", tmp_path / "HEADS"]
    inputs = ModelInputs(vocabulary("headword"), 1, tmp_path, members=members, word_map="map")
    model = build_model(defined(kind="ensemble", members={"WORDS": 1, "HEADS": 1}), inputs)
    assert (model.column, model.words) == ("headword", list(VECTORS))
    bridge, party = model.vectors_of(["most_N", "Most_N"])
    assert bridge[:-2].any() and bridge[:-2] == pytest.approx(party[:-2], abs=1e-6)
    assert bridge[-2:] != pytest.approx(party[-2:])


def test_a_model_of_an_earlier_release_has_the_papers_words(tmp_path):
    of_headwords().save(tmp_path / "model")
    assert Model.load(tmp_path / "model").column == "headword"
    with writing(tmp_path / "earlier", "model") as out:
        out.strings("words", ["most_N"])
        out.array("norms", np.ones(1))
        out.array("vectors", np.ones((1, 1), np.float32))
        out.facts = {"similarity": "cosine", "dimensions": 1}
    assert Model.load(tmp_path / "earlier").column == "word"


def test_exported_headwords_are_read_back_with_their_capitals_and_se(tmp_path):
    file = tmp_path / "vectors.txt"
    export_vectors(of_headwords(), file, [1] * len(VECTORS))
    inputs = ModelInputs(vocabulary("headword"), 1, tmp_path, file=file)
    model = build_model(defined(kind="word2vec", file=str(file)), inputs)
    assert dict(zip(model.words, model.matrix.tolist(), strict=True)) == VECTORS


def test_the_papers_models_keep_the_papers_word():
    definitions = load_settings({}).definitions
    of_words = {name for name in definitions if definitions[name].column == "word"}
    reduced = {f"RI{size}{unit}" for size in (100, 500) for unit in "DPW"}
    reduced |= {f"LSA{size}{unit}" for size in (100, 500) for unit in "DP"}
    assert of_words == reduced | {"BOW", "DM", "FREQ", "BOW-LMI"}


def test_some_words_in_the_other_column_are_those_of_the_whole_model():
    papers = vocabulary("word")
    expected = among(in_column(of_headwords(), papers, Map), papers.words[1:])
    model = among_in_column(of_headwords(), papers.words[1:], papers, Map)
    assert model.words == expected.words and model.words and model.column == "word"
    assert np.array_equal(model.matrix, expected.matrix)
