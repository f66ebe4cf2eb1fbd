import math

import numpy as np
import pytest
import scipy.sparse as sp
from gensim.models import KeyedVectors
from toys import (
    batch_of,
    corpus_of,
    counted,
    counts_of,
    defined,
    dense,
    random_documents,
    vocabulary_of,
)

from dmhr.config.models import ContextDefinition, MatrixDefinition
from dmhr.errors import InputError, Unavailable
from dmhr.models.contexts.inputs import ContextInputs, count_contexts
from dmhr.models.kinds import ri
from dmhr.models.kinds.ensemble import family_vectors
from dmhr.models.kinds.inputs import ModelInputs, build_model
from dmhr.models.kinds.word2vec import export_vectors
from dmhr.models.model import Model
from dmhr.models.weighting import WeightedMatrix

log = math.log
P = 7**0.5 / (7**0.5 + 3)  # the first context's smoothed probability


# The counts are [[3, 1], [4, 8]]: the words' totals are 4 and 12, the contexts' 7 and 9, of 16.
@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ({"weighting": "none"}, [[3, 1], [4, 8]]),
        ({"weighting": "tfidf"}, [[3 * log(5), log(5)], [4 * log(2), 8 * log(2)]]),
        ({"weighting": "lmi"}, [[3 * log(48 / 28), 0], [0, 8 * log(128 / 108)]]),
        ({"weighting": "ppmi", "smoothing": 1, "shift": 1.5}, [[log(48 / 28 / 1.5), 0], [0, 0]]),
        (
            {"weighting": "ppmi", "smoothing": 0.5, "shift": 1},
            [[log(3 / 4 / P), 0], [0, log(8 / 12 / (1 - P))]],
        ),
        ({"weighting": "logdice"}, 14 + np.log2([[6 / 11, 2 / 13], [8 / 19, 16 / 21]])),
    ],
)
def test_weightings_by_hand(tmp_path, written, expected):
    vocabulary = vocabulary_of({"a_N": 4, "b_N": 12}, 10, [2, 5])
    counts = {"c": counts_of([[3, 1], [4, 8]], tmp_path / "c")}
    weighted = WeightedMatrix(counts, vocabulary, MatrixDefinition(contexts=["c"], **written))
    assert dense(weighted.batches(), 2) == pytest.approx(np.array(expected))


def test_contexts_side_by_side_are_balanced_by_their_weights(tmp_path):
    counts = {"a": counts_of([[3, 4]], tmp_path / "a"), "b": counts_of([[900]], tmp_path / "b")}
    definition = MatrixDefinition(contexts=["a", "b"], weights={"b": 4})
    matrix = WeightedMatrix(counts, vocabulary_of({"a_N": 1}), definition)
    assert dense(matrix.batches(), 1) == pytest.approx(np.array([[0.6, 0.8, 2]]))


@pytest.mark.parametrize(("dimensions", "nonzeros"), [(100, 2), (500, 4), (4, 4)])
def test_index_vectors_have_distinct_uniform_positions(dimensions, nonzeros):
    ids = np.arange(50_000, dtype=np.uint64)
    positions = ri.index_positions(ids, dimensions, nonzeros, 7)
    assert (np.diff(np.sort(positions)) > 0).all()
    uses = np.bincount(positions.ravel(), minlength=dimensions)
    assert len(uses) == dimensions and np.abs(uses / uses.mean() - 1).max() < 0.25
    assert np.array_equal(positions[::-1], ri.index_positions(ids[::-1], dimensions, nonzeros, 7))
    assert not np.array_equal(positions, ri.index_positions(ids, dimensions, nonzeros, 8))


def test_random_indexing_over_windows_matches_the_papers_loop(tmp_path):
    documents = random_documents(3)
    corpus = corpus_of(documents, tmp_path, min_count=1)
    counts, vocabulary = counted(corpus, type="window", size=5), corpus.vocabulary
    index_vectors = np.zeros((len(vocabulary), 20))
    for row, places in enumerate(ri.index_positions(counts.ids, 20, 4, 5)):
        index_vectors[row, places] = np.array([1, -1, 1, -1]) * vocabulary.idf()[row]
    plain = np.zeros_like(index_vectors)
    for sentence in sum(sum(documents, []), []):
        rows = [vocabulary.index[word] for word in sentence if word != ",_Z"]
        for i, row in enumerate(rows):
            for other in rows[max(i - 5, 0) : i] + rows[i + 1 : i + 6]:
                plain[row] += index_vectors[other]
    definition = defined(
        contexts=["counts"], weighting="context_idf", reduction="ri", dimensions=20
    )
    inputs = ModelInputs(vocabulary, 5, tmp_path, 2, contexts=[tmp_path / "counts"])
    assert build_model(definition, inputs).matrix == pytest.approx(plain, abs=1e-3)
    with pytest.raises(Unavailable, match=f"500 dimensions asked of {len(vocabulary)} contexts"):
        build_model(definition.model_copy(update={"dimensions": 500}), inputs)


def test_projection_does_not_depend_on_threads():
    blocks = [batch_of(np.random.default_rng(0).random((30, 200)))]
    assert np.array_equal(*(ri.project(blocks, (30, 50), 4, 1, threads) for threads in (1, 3)))


def test_similarities_by_hand_and_zero_rows_are_not_modelled():
    words, matrix = (
        ["a_N", "b_N", "zero_N", "c_N"],
        np.array([[3.0, 4, 0], [0, 2, 0], [0, 0, 0], [0, 0, 1]]),
    )
    for shape in (np.asarray, sp.csr_array):
        model = Model.of(words, shape(matrix))
        assert model.words == ["a_N", "b_N", "c_N"]
        assert model.compare(np.array([0]), np.arange(3))[0] == pytest.approx([1, 0.8, 0])
    lin = Model.of(words, sp.csr_array(matrix), "lin")
    assert lin.compare(np.array([0]), np.arange(3))[0] == pytest.approx([1, (4 + 2) / (7 + 2), 0])


@pytest.mark.parametrize("density", [0.01, 0.5, np.linspace(0, 1, 900) ** 6])
@pytest.mark.parametrize("size", [1, 7, 80])
def test_sparse_similarities_match_plain_formulas(tmp_path, density, size):
    random = np.random.default_rng(0)
    matrix = random.random((80, 900)) * (random.random((80, 900)) < density)
    rows, columns = random.integers(80, size=size), random.permutation(80)[:50]
    formulas = {
        "cosine": lambda a, b: a @ b / np.sqrt((a @ a) * (b @ b)),
        "lin": lambda a, b: (a + b)[(a > 0) & (b > 0)].sum() / (a + b).sum(),
    }
    for name, formula in formulas.items():
        Model.of([f"{n}_N" for n in range(80)], sp.csr_array(matrix), name).save(tmp_path / name)
        expected = np.array([[formula(a, b) for b in matrix[columns]] for a in matrix[rows]])
        model = Model.load(tmp_path / name)
        assert model.compare(rows, columns) == pytest.approx(expected, abs=1e-6)
        assert list(model.compare_each(rows, columns)) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("shape", [np.asarray, sp.csr_array])
def test_similarities_in_many_blocks_match_the_plain_product(monkeypatch, shape):
    for limit in ("model._DENSE_AT_ONCE", "model._SPARSE_AT_ONCE", "overlap._ENTRIES_AT_ONCE"):
        monkeypatch.setattr(f"dmhr.models.{limit}", 12_000)
    random = np.random.default_rng(0)
    matrix = random.random((150, 4000)) * (random.random((150, 4000)) < random.random(4000) ** 3)
    model = Model.of([f"{n}_N" for n in range(150)], shape(matrix))
    unit = matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
    lines = model.compare_each(np.arange(150), np.arange(150))
    assert np.allclose(list(lines), unit @ unit.T, atol=1e-6, rtol=0)


@pytest.mark.parametrize("kind", ["skipgram", "fasttext"])
def test_embeddings_repeat_under_one_seed(tmp_path, kind):
    corpus = corpus_of(random_documents(0), tmp_path)
    first, again, other = (
        build_model(
            defined(kind=kind, dimensions=8, sample=0),
            ModelInputs(corpus.vocabulary, seed, tmp_path, stream=corpus.stream),
        )
        for seed in (1, 1, 2)
    )
    assert np.array_equal(first.matrix, again.matrix)
    assert not np.allclose(first.matrix, other.matrix)


def from_file(path, words):
    inputs = ModelInputs(vocabulary_of(dict.fromkeys(words, 5)), 0, path.parent, file=path)
    return build_model(defined(kind="word2vec", file=str(path)), inputs)


@pytest.mark.parametrize("name", ["vectors.txt", "vectors.bin", "vectors.txt.gz"])
def test_exported_vectors_load_in_gensim_and_back(tmp_path, name):
    words = sorted(["novi sad_N", "novi_sad_N", "nan_N", "=1+1_N", '"_N', "kuća_N"])
    model = Model.of(words, np.random.default_rng(0).random((6, 4)))
    export_vectors(model, tmp_path / name, [1] * len(model.words))
    loaded = KeyedVectors.load_word2vec_format(str(tmp_path / name), binary=name.endswith("bin"))
    assert len(loaded) == 6 and np.array_equal(
        loaded["kuća_N"], model.matrix[words.index("kuća_N")]
    )
    back = from_file(tmp_path / name, words)
    assert back.words == words and np.array_equal(back.matrix, model.matrix)


def test_bare_keys_serve_every_part_of_speech_and_bad_files_are_named(tmp_path):
    path = tmp_path / "web.vec"
    path.write_text("2 2\nTežak 1 0\nmore 0 1\n")
    assert from_file(path, ["težak_A", "težak_N", "kuća_N"]).words == ["težak_A", "težak_N"]
    path.write_text("3 2\nTežak 1 0\n")
    with pytest.raises(InputError, match="web.vec"):
        from_file(path, ["težak_A"])


def test_an_ensemble_averages_its_members_cosines(tmp_path):
    random, words = np.random.default_rng(0), [f"{n}_N" for n in range(9)]
    cosines = {}
    for name in ("A", "B"):
        vectors = random.random((9, 4))
        Model.of(words, vectors).save(tmp_path / name)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        vectors -= vectors.mean(axis=0)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        cosines[name] = vectors @ vectors.T
    inputs = ModelInputs(
        vocabulary_of(dict.fromkeys(words, 5)),
        0,
        tmp_path,
        members=[tmp_path / "A", tmp_path / "B"],
    )
    model = build_model(defined(kind="ensemble", members={"A": 3, "B": 1}), inputs)
    expected = (3 * cosines["A"] + cosines["B"]) / 4
    assert model.compare(np.arange(9), np.arange(9)) == pytest.approx(expected, abs=1e-5)


def test_a_family_vector_comes_from_relatives_alone(tmp_path):
    vocabulary = vocabulary_of({"more_N": 100, "putovanje_N": 25, "putovnica_N": 100})
    families = family_vectors(np.eye(3, dtype=np.float32), ContextInputs(vocabulary, tmp_path))
    # The last two share `putov`, whose weight is 1 + 0.5 + the prior of 3.
    expected = 1 / 4.5 * np.array([[0, 0, 0], [0, 0, 1], [0, 0.5, 0]])
    assert families == pytest.approx(expected, abs=1e-5)


def test_an_input_that_was_not_declared_is_an_error(tmp_path):
    inputs = ContextInputs(vocabulary_of({"a_N": 1}), tmp_path, stream="stream")
    with pytest.raises(AttributeError, match="`tokens` is not among this job's `needs`"):
        count_contexts(inputs, ContextDefinition(type="coordination"), tmp_path / "counts")
