import numpy as np
import pandas as pd
import pytest
from toys import defined, vocabulary_of

from dmhr.config.loading import load_settings
from dmhr.core.storage import skippable
from dmhr.errors import InputError, Unavailable
from dmhr.evaluation.neighbour_checks import rhymes
from dmhr.evaluation.outside import flagged, marked, model_table
from dmhr.models.encoders import other
from dmhr.models.kinds.inputs import ModelInputs, build_model
from dmhr.models.model import Model
from dmhr.models.preference import best_built
from dmhr.models.pretrained import model_of_forms
from dmhr.models.vectors import centred, unit, whitened

FORMS = {
    "auto_N": ["auto", "auta"],
    "automobil_N": ["automobilom", "automobili"],
    "doktor_N": ["doktora"],
    "liječnik_N": ["liječnici", "liječniku"],
    "kiša_N": ["kiše"],
    "stol_N": ["stolu"],
}


@pytest.fixture
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [(form, word, 9 - n) for word in FORMS for n, form in enumerate(FORMS[word])]
    pd.DataFrame(rows, columns=["form", "word", "count"]).to_parquet("forms")
    return ModelInputs(vocabulary_of(dict.fromkeys(FORMS, 30)), 1, tmp_path, forms="forms")


def skip(path):
    with skippable(path):
        raise Unavailable("not installed")


def nearest_of(model, word):
    scores = model.compare(model.rows([word]), np.arange(len(model.words)))[0]
    return model.words[np.argsort(-scores)[1]]


def test_a_word_is_the_mean_of_its_commonest_forms_and_a_little_of_its_lemma(inputs):
    random, seen = np.random.default_rng(0), {}

    def encode(texts):
        seen.update(zip(texts, unit(random.normal(size=(len(texts), 5))), strict=True))
        return np.array([3 * seen[text] for text in texts])

    model = model_of_forms(
        encode, inputs.vocabulary, "forms", defined(kind="spacy", forms=1, whitening=0)
    )
    plain = unit(np.array([seen[FORMS[w][0]] + 0.1 * seen[w[:-2]] for w in model.words]))
    assert model.matrix == pytest.approx(unit(plain - plain.mean(axis=0)), abs=1e-5)
    assert "auta" not in seen


def test_an_encoder_reads_frames_and_few_forms_of_rare_words(tmp_path):
    counts = {"Most_N": 90, "bojati se_V": 90, "most_N": 90, "rijedak_A": 5}
    forms = [
        ("mosta", "Most_N", 60),
        ("mostu", "Most_N", 30),
        ("boji", "bojati se_V", 90),
        ("most", "most_N", 64),
        ("mostom", "most_N", 16),
        ("mostovi", "most_N", 10),
        ("rijetki", "rijedak_A", 3),
        ("rijetka", "rijedak_A", 2),
    ]
    pd.DataFrame(forms, columns=["form", "word", "count"]).to_parquet(tmp_path / "forms")
    vocabulary = vocabulary_of(counts)
    vocabulary.names = frozenset(["Most_N"])
    random, seen = np.random.default_rng(0), {}

    def encode(texts):
        seen.update(zip(texts, unit(random.normal(size=(len(texts), 5))), strict=True))
        return np.array(list(seen.values()))

    definition = defined(kind="encoder", forms=2, rare_forms=1, frame=0.7, whitening=0)
    model = model_of_forms(encode, vocabulary, tmp_path / "forms", definition)
    name = seen.pop("mosta") + 0.1 * seen.pop("Most")
    bridge = 8 * seen.pop("most") + 4 * seen.pop("mostom")
    bare = unit(np.array([name, seen.pop("boji se"), bridge, seen.pop("rijetki")]))
    frames = ["Treba se bojati.", "taj most", "vrlo rijedak čovjek"]
    framed = np.array([seen.pop(frame) for frame in frames])
    plain = unit(bare - bare.mean(axis=0))
    plain[1:] += [[0.7], [1.4], [0.7]] * unit(framed - framed.mean(axis=0))
    assert model.matrix == pytest.approx(unit(plain), abs=1e-5)
    assert not seen


def test_large_groups_are_centred_apart_and_small_ones_with_everything():
    vectors = unit(np.random.default_rng(1).normal(1, 1, (33, 4)))
    result = centred(vectors, np.array(list("N" * 30 + "V" * 3)))
    assert result[:30] == pytest.approx(unit(vectors[:30] - vectors[:30].mean(axis=0)))
    assert result[30:] == pytest.approx(unit(vectors[30:] - vectors.mean(axis=0)))


def test_whitening_by_a_half_evens_out_the_variances():
    sample = np.array([[3.0, 0], [-3, 0], [0, 1], [0, -1]], np.float32)
    assert whitened(np.array([[3.0, 1]]), sample, 0.5)[0] == pytest.approx([0.5**0.5] * 2)


def test_labse_finds_synonyms(labse_folder, inputs):
    inputs.labse = labse_folder
    model = build_model(load_settings({}).definitions["LABSE"], inputs)
    assert nearest_of(model, "auto_N") == "automobil_N"
    assert nearest_of(model, "doktor_N") == "liječnik_N"


def test_spacys_vectors_find_synonyms(pipeline, inputs):
    inputs.pipeline = [f"{pipeline}/config.cfg"]
    assert nearest_of(build_model(defined(kind="spacy"), inputs), "doktor_N") == "liječnik_N"


def test_without_its_parts_a_pretrained_model_says_how_to_add_them(inputs, monkeypatch):
    monkeypatch.setattr(other, "find_spec", lambda name: None)
    with pytest.raises(Unavailable, match="the extra `pretrained`"):
        build_model(defined(kind="encoder", model="any", revision="0" * 40), inputs)
    inputs.pipeline = []
    with pytest.raises(Unavailable, match="spacy download"):
        build_model(defined(kind="spacy"), inputs)


def test_an_ensemble_joins_what_was_built_but_needs_its_encoder_and_a_pretrained_part(
    inputs, tmp_path
):
    random = np.random.default_rng(2)
    for name in ("BEST", "SPACY"):
        Model.of(inputs.vocabulary.words, random.normal(size=(6, 4))).save(tmp_path / name)
    skip(tmp_path / "LABSE")
    inputs.members = [tmp_path / name for name in ("BEST", "SPACY", "LABSE")]
    hybrid = {"kind": "ensemble", "members": {"BEST": 1, "SPACY": 1, "LABSE": 1}}
    build_model(defined(**hybrid, outside_members=["SPACY", "LABSE"]), inputs).save(
        tmp_path / "HYBRID"
    )
    table = model_table(tmp_path, {"HYBRID": inputs.members, "LABSE": []}, ["HYBRID", "LABSE"])
    assert table.to_numpy().tolist() == [["HYBRID", True, "BEST, SPACY", "LABSE"]]
    assert best_built(["BEST", "LABSE", "HYBRID"], tmp_path.joinpath) == "HYBRID"
    assert best_built(["BEST", "LABSE"], tmp_path.joinpath) == "BEST"
    with pytest.raises(Unavailable, match="none of its pretrained parts"):
        build_model(defined(**hybrid, outside_members=["LABSE"]), inputs)
    with pytest.raises(Unavailable, match="not installed"):
        build_model(defined(**hybrid, encoder_members=["LABSE"]), inputs)


def test_models_that_know_outside_text_are_marked():
    settings = load_settings({})
    outside = settings.with_outside_text(list(settings.definitions))
    assert outside == ["SPACY", "LABSE", "HYBRID-LIGHT", "HYBRID"]
    table = flagged(pd.DataFrame({"model": ["DM", "DM"], "against": ["BOW", "LABSE"]}), outside)
    assert table.outside_text.tolist() == [False, True]
    assert marked(table, outside).to_numpy().tolist() == [["DM", "BOW"], ["DM", "LABSE†"]]


def test_an_encoder_by_name_needs_its_revision():
    with pytest.raises(InputError, match="commit hash"):
        load_settings({"models": ["E"], "definitions": {"E": {"kind": "encoder", "model": "a/b"}}})


def test_rhymes_are_counted_apart_from_listed_synonyms():
    words = ["govoriti_V", "reći_V", "stvoriti_V", "zboriti_V", "zivoriti_V"]
    model = Model.of(sorted(words), np.ones((5, 2)))
    assert rhymes(model, ["govoriti_V"], {frozenset(["govoriti", "zivoriti"])}) == (4, 2, 1)
