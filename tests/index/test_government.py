"""What a sketch shows first, and how it sorts a verb's arguments into cases."""

import pytest
from plain_queries import index_of
from small_parses import conllu_of

from dmhr.index.difference import difference
from dmhr.index.sketch import Collocations

KEEP_TO = "Držite držati Vmm2p 0 root|se sebe Px--sa 1 expl"
TREES = [
    f"{KEEP_TO}|teme tema Ncfpn 1 nsubj",
    f"{KEEP_TO}|teme tema Ncfpa 1 obj",
    f"{KEEP_TO}|teme tema Ncfsg 1 obl|ove ovaj Pd-fsg 5 det|godine godina Ncfsg 1 obl",
    "Momak momak Ncmsn 3 nsubj|se sebe Px--sa 3 expl|držao držati Vmp-sm 0 root",
    "Pet pet Mlc 2 nummod|momaka momak Ncmpg 4 nsubj|se sebe Px--sa 4 expl"
    "|drži držati Vmr3s 0 root",
    *["Mogu moći Vmr1s 0 root|se sebe Px--sa 1 expl|držati držati Vmn 1 xcomp"] * 9,
    "Dijete dijete Ncnsn 0 root|i i Cc 3 cc|dijete dijete Ncnsn 1 conj",
    "U u Sl 2 case|Rijeci Rijeka Npfsl 4 obl|se sebe Px--sa 4 expl|bojim bojati Vmr1s 0 root",
    *["Bojim bojati Vmr1s 0 root|se sebe Px--sa 1 expl"] * 9,
    "Bojim bojati Vmr1s 0 root|mraka mrak Ncmsg 1 obj",
    *["Pomaže pomagati Vmr3s 0 root|bratu brat Ncmsd 1 iobj"] * 3,
    "Pomaže pomagati Vmr3s 0 root|ljudima čovjek Ncmpi 1 obl",
    *["Upravlja upravljati Vmr3s 0 root|brodom brod Ncmsi 1 obl"] * 3,
    "Upravlja upravljati Vmr3s 0 root|ljudima čovjek Ncmpd 1 iobj",
    "Maše mahati Vmr3s 0 root|rukama ruka Ncfpi 1 obl",
]


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return index_of(tmp_path_factory.mktemp("government"), {"text": conllu_of(*TREES)})


def rows_of(index, word):
    collocations = Collocations(index, word, None)
    return collocations.rows(collocations.best(9, 9, min_count=1))


def sketch(index, word):
    return [(row.relation, row.word, row.frequency) for row in rows_of(index, word)]


def test_a_genitive_object_comes_first_and_a_modal_last(index):
    assert sketch(index, "držati se_V") == [
        ("genitive objects", "tema_N", 3),
        ("subjects", "momak_N", 2),
        ("complement of", "moći_V", 9),
    ]
    table = difference(index, ("držati se_V", "bojati se_V"), None, relations=1, top=3)
    assert set(table.relation) == {"genitive objects"}


def test_a_word_conjoined_with_itself_counts_once(index):
    assert sketch(index, "dijete_N") == [("and/or", "dijete_N", 1)]


def test_a_phrase_has_its_se_in_a_fit_place_even_if_the_text_lacks_it(index):
    phrases = {row.phrase for row in rows_of(index, "bojati se_V")}
    assert phrases == {"U Rijeci se bojim", "bojim se mraka"}


def test_a_plural_that_may_be_dative_or_instrumental_follows_the_verbs_singulars(index):
    assert set(sketch(index, "čovjek_N")) == {
        ("dative object of", "pomagati_V", 1),
        ("instrumental object of", "upravljati_V", 1),
    }
    assert {relation for relation, _, _ in sketch(index, "pomagati_V")} == {"dative objects"}
    assert sketch(index, "mahati_V") == [("instrumental objects", "ruka_N", 1)]
