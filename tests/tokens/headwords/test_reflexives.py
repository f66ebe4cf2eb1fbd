"""Which verb a `se` belongs to, and which verbs have a headword with it."""

import pytest
from small_parses import headwords_of, without_syntax


def personal(verb):
    return f"Mi mi Pp1-pn 3 nsubj|se sebe Px--sa 3 expl|{verb[:-2]}mo {verb} Vmr1p 0 root"


def passive(verb):
    return f"Zid zid Ncmsn 3 nsubj|se sebe Px--sa 3 expl|{verb[:-2]} {verb} Vmr3s 0 root"


def transitive(verb):
    return f"On on Pp3msn 2 nsubj|{verb[:-2]} {verb} Vmr3s 0 root|zid zid Ncmsan 2 obj"


def intransitive(verb):
    return f"On on Pp3msn 2 nsubj|{verb[:-2]} {verb} Vmr3s 0 root"


# These verbs have uses with and without `se`, so a token must earn its headword.
CORPUS = (
    [personal("kandidirati"), transitive("kandidirati")] * 4
    + [personal("vratiti")] * 6
    + [transitive("vratiti")] * 4
    + [personal("odlučiti")] * 4
    + [intransitive("odlučiti")] * 9
    + [passive("graditi"), transitive("graditi")] * 8
    + [intransitive("početi"), intransitive("doći")] * 9
    + [personal("truditi"), personal("umiti")] * 2
)


def verbs(folder, tree, others=CORPUS):
    headwords = headwords_of(folder, tree, others)
    return [word[:-2] for word in headwords if word.endswith("_V") and word != "biti_V"]


CHAINS = {
    "the parser gives it to the modal": (
        "Može moći Vmr3s 0 root|se sebe Px--sa 1 expl|kandidirati kandidirati Vmn 1 xcomp",
        ["moći", "kandidirati se"],
    ),
    "it climbs over two verbs": (
        "On on Pp3msn 3 nsubj|se sebe Px--sa 3 expl|mora morati Vmr3s 0 root"
        "|početi početi Vmn 3 xcomp|kandidirati kandidirati Vmn 4 xcomp",
        ["morati", "početi", "kandidirati se"],
    ),
    "the parser gives it to the infinitive": (
        "Trudi truditi Vmr3s 0 root|se sebe Px--sa 3 expl|doći doći Vmn 1 xcomp",
        ["truditi se", "doći"],
    ),
    "either verb could have it": (
        "Odlučio odlučiti Vmp-sm 0 root|se sebe Px--sa 1 expl|vratiti vratiti Vmn 1 xcomp",
        ["odlučiti", "vratiti se"],
    ),
    "it is impersonal": (
        "Može moći Vmr3s 0 root|se sebe Px--sa 1 expl|graditi graditi Vmn 1 xcomp",
        ["moći", "graditi"],
    ),
    "another clause has it": (
        "Odlučio odlučiti Vmp-sm 0 root|je biti Var3s 1 aux|da da Cs 5 mark"
        "|se sebe Px--sa 5 expl|kandidira kandidirati Vmr3s 1 ccomp",
        ["odlučiti", "kandidirati se"],
    ),
    "a conjoined verb shares it": (
        "Umio umiti Vmp-sm 0 root|se sebe Px--sa 1 expl|i i Cc 4 cc|vratio vratiti Vmp-sm 1 conj",
        ["umiti se", "vratiti se"],
    ),
    "a conjoined verb has an object": (
        "Umio umiti Vmp-sm 0 root|se sebe Px--sa 1 expl|i i Cc 4 cc|vratio vratiti Vmp-sm 1 conj"
        "|ručnik ručnik Ncmsan 4 obj",
        ["umiti se", "vratiti"],
    ),
    "the parser gives it to a later participle": (
        "Vrati vratiti Vma3s 0 root|se sebe Px--sa 4 expl|on on Pp3msn 1 nsubj"
        "|odlučivši odlučiti Rr 1 advcl",
        ["vratiti se", "odlučiti"],
    ),
    "it follows a preposition": (
        "Vrati vratiti Vmr3s 0 root|na na Sa 3 case|se sebe Px--sa 1 obl",
        ["vratiti"],
    ),
}


@pytest.mark.parametrize(("tree", "expected"), CHAINS.values(), ids=CHAINS)
def test_se_belongs_to_the_verb_that_it_completes(tmp_path, tree, expected):
    assert verbs(tmp_path, tree) == expected


@pytest.mark.parametrize(("tree", "expected"), CHAINS.values(), ids=CHAINS)
def test_the_order_of_words_serves_where_there_is_no_tree(tmp_path, tree, expected):
    assert verbs(tmp_path, without_syntax(tree), map(without_syntax, CORPUS)) == expected


def test_the_other_label_scheme(tmp_path):
    def in_setimes(tree):
        labels = {"nsubj": "Sb", "expl": "Aux", "root": "Pred", "xcomp": "Atv", "obj": "Obj"}
        for ud_label, label in labels.items():
            tree = tree.replace(ud_label, label)
        return tree

    # The clitic hangs on the auxiliary, and the infinitive stands apart from its verb.
    tree = (
        "On on Pp3msn 4 Sb|bi biti Vaa3s 4 Aux|se sebe Px--sa 2 Aux|počeo početi Vmp-sm 0 Pred"
        "|, , Z 4 Punc|eto eto Q 4 Oth|, , Z 4 Punc|kandidirati kandidirati Vmn 4 Atv"
    )
    assert verbs(tmp_path, tree, map(in_setimes, CORPUS)) == ["početi", "kandidirati se"]


def test_a_passive_makes_no_headword_even_where_it_is_the_usual_use(tmp_path):
    laws = [passive("primjenjivati")] * 20 + [transitive("primjenjivati")] * 4
    assert verbs(tmp_path, passive("graditi")) == ["graditi"]
    assert verbs(tmp_path, passive("primjenjivati"), laws) == ["primjenjivati"]


def test_a_verb_of_things_is_reflexive_if_it_is_never_transitive(tmp_path):
    assert verbs(tmp_path, passive("sastojati"), [passive("sastojati")] * 5) == ["sastojati se"]


def test_a_mostly_impersonal_verb_is_reflexive_only_where_a_token_shows_it(tmp_path):
    corpus = [passive("vidjeti")] * 20 + [personal("vidjeti")] * 3 + [transitive("vidjeti")] * 90
    assert verbs(tmp_path, personal("vidjeti"), corpus) == ["vidjeti se"]
    assert verbs(tmp_path, passive("vidjeti"), corpus) == ["vidjeti"]


def test_a_verb_that_always_has_se_gets_it_where_it_is_missing(tmp_path):
    assert verbs(tmp_path, intransitive("bojati"), [personal("bojati")] * 12) == ["bojati se"]
    assert verbs(tmp_path, intransitive("vratiti")) == ["vratiti"]
    joining = [personal("pridružiti")] * 30 + [intransitive("pridružiti")] * 2
    assert verbs(tmp_path, intransitive("pridružiti"), joining) == ["pridružiti se"]
    assert verbs(tmp_path, transitive("pridružiti"), joining) == ["pridružiti"]


def test_a_stray_se_makes_no_headword(tmp_path):
    assert verbs(tmp_path, personal("imati"), [transitive("imati")] * 40) == ["imati"]
