import numpy as np
import pytest
from file_samples import zipped
from gensim.models import KeyedVectors
from toys import defined, vocabulary_of

from dmhr.config.loading import load_settings
from dmhr.errors import InputError
from dmhr.models.kinds import word2vec
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model


def imported(tmp_path, content, name="a.vec"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    vocabulary = vocabulary_of({"brod_N": 5, "lađa_N": 5, "val_N": 5, "more_N": 5})
    definition = defined(kind="word2vec", file=str(tmp_path / name))
    return word2vec.build(definition, ModelInputs(vocabulary, 0, tmp_path, file=tmp_path / name))


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("2 2\nbrod_NOUN 1 0\nlađa_NOUN 0 1\n", "a.vec"),
        ("3 2\r\n</s> 1 1 \r\nbrod#Nc 1 0 \r\nlađa#Nc 0 1 \r\n", "a.vec"),
        ("brod 1 0\nlađa 0 1", "a.vec"),
        ("3 2\nbrod 1 0\nlađa 0 1\n".encode() + b"la\xc4 1 1\n", "a.vec"),
        (zipped({"a.vec": "2 2\nbrod 1 0\nlađa 0 1\n", "README": "tekst"}), "a.vec.zip"),
    ],
    ids=range(5),
)
def test_vectors_as_others_write_them(tmp_path, caplog, content, name):
    model = imported(tmp_path, content, name)
    assert model.words == ["brod_N", "lađa_N"] and model.matrix.tolist() == [[1, 0], [0, 1]]
    assert "50.0% of the vocabulary" in caplog.text


@pytest.mark.parametrize("content", ["2 3\nbrod 1 0 2\nval 1\n", "1 2\nbrod 1 0\nval 1 1\n"])
def test_a_short_row_or_a_wrong_count_is_an_error(tmp_path, content):
    with pytest.raises(InputError, match="a.vec.*row"):
        imported(tmp_path, content)


@pytest.mark.parametrize(
    ("start", "real"), [(b"\xba\x16\x4f\x2f", "fastText"), (b"\x80\x04", "pickle")]
)
def test_other_formats_are_refused_before_any_job(tmp_path, start, real):
    (tmp_path / "a.bin").write_bytes(start)
    definition = {"kind": "word2vec", "file": str(tmp_path / "a.bin")}
    with pytest.raises(InputError, match=f"a.bin is a {real}"):
        load_settings({"models": ["M"], "definitions": {"M": definition}})


def test_the_most_frequent_word_is_exported_first(tmp_path):
    word2vec.export_vectors(Model.of(["a_N", "b_N", "c_N"], np.eye(3)), tmp_path / "v", [2, 1, 9])
    loaded = KeyedVectors.load_word2vec_format(tmp_path / "v", limit=2)
    assert loaded.index_to_key == ["c_N", "a_N"] and loaded["c_N"].tolist() == [0, 0, 1]
