"""The pairs and their labels are model-written."""

from types import SimpleNamespace

import numpy as np
import pytest
from toys import vocabulary_of

from dmhr.api.similarity import Similarities
from dmhr.models.model import Model
from dmhr.models.relatives.kinds import kind_of

PAIRS = {
    "family": "stol stolić N, stol stolar N, sud suđenje N, pas psić N, knjiga knjižica N,"
    " vlasnik vlasništvo N, dubok dubinski A, lijep prelijep A, pisati napisati V,"
    " platiti plaćati V, otvoriti otvarati V, postaviti postavljati V",
    "opposite": "lijevi desni A, dubok plitak A, sretan nesretan A, legalan ilegalan A,"
    " koristan beskoristan A, predratni poslijeratni A, uvoz izvoz N, starost mladost N,"
    " kupovati prodavati V, uključiti isključiti V, rano kasno R",
    "similar": "priča pripovijest N, rat rak N, stvar tvar N, razgovor pregovor N, gorak gord A,"
    " prigoda prilika N, nemir uznemirenost N, utrošiti istrošiti V, objaviti najaviti V,"
    " velik golem A, nesretan nevoljan A, moralan normalan A",
}


@pytest.mark.parametrize("kind", PAIRS)
def test_kinds_hold_both_ways(kind):
    for pair in PAIRS[kind].split(","):
        first, second, pos = pair.split()
        words = f"{first}_{pos}", f"{second}_{pos}"
        assert (pair, kind_of(*words), kind_of(*reversed(words))) == (pair, kind, kind)


def test_a_first_letter_is_not_always_a_negation():
    assert kind_of("stisnuti_V", "istisnuti_V") != "opposite"


def test_a_reflexive_verb_is_of_its_plain_verbs_family():
    assert kind_of("vratiti se_V", "vratiti_V") == "family"


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ("headword", ["dalek_A", "mračan_A", "dubinski_A", "plitak_A"]),
        ("word", ["plitak_A", "dubinski_A", "dalek_A", "mračan_A"]),
    ],
)
def test_only_models_of_headwords_show_relatives_last(column, expected):
    angles = {"dalek_A": 3, "dubinski_A": 2, "dubok_A": 0, "mračan_A": 4, "plitak_A": 1, "žut_A": 5}
    model = Model.of(list(angles), np.array([[10.0, angle] for angle in angles.values()]))
    model.column = column
    run = SimpleNamespace(vocabulary_of=lambda column: vocabulary_of(dict.fromkeys(angles, 9)))
    models = SimpleNamespace(for_words=lambda words, name: model)
    neighbours = Similarities(run, models).neighbours("dubok_A", None, top=4, names=False)
    assert [neighbour.word for neighbour in neighbours] == expected
