"""A verb's subjects and its objects in each case, where grammar overrules the parser.

In *držite se teme* a parser sees a subject, and a tagger a nominative plural. But the verb is in
the second person, and a reflexive verb takes no accusative, so *teme* is a genitive object.
"""

from typing import NamedTuple

import numpy as np

from dmhr.tensor.links.patterns import joined
from dmhr.tensor.links.tree import Arcs
from dmhr.tokens.auxiliaries import AUXILIARIES
from dmhr.tokens.trees import Trees

# In the genitive, these tell when: *vratio se prošle godine*.
_TIME_NOUNS = (
    *("dan_N", "noć_N", "jutro_N", "večer_N", "tjedan_N", "mjesec_N", "godina_N", "stoljeće_N"),
    *("ljeto_N", "zima_N", "jesen_N", "proljeće_N", "sat_N", "put_N", "siječanj_N", "veljača_N"),
    *("ožujak_N", "travanj_N", "svibanj_N", "lipanj_N", "srpanj_N", "kolovoz_N", "rujan_N"),
    *("listopad_N", "studeni_N", "prosinac_N"),
)
# Tags of forms that are a genitive singular too: *teme*, *načela*, *oca*.
_SPELLED_AS_GENITIVE = "N.[fn]p[na]|N.msay"
_SPELLED_AS_GENITIVE_PLURAL = "N.fsn"


class Arguments(NamedTuple):
    subjects: Arcs
    direct: Arcs
    genitive: Arcs
    dative: Arcs
    instrumental: Arcs


def find_arguments(trees: Trees, groups: list[Arcs], is_reflexive: np.ndarray) -> Arguments:
    """`is_reflexive` marks the tokens whose headword has `se`."""
    genitive = trees.tag("(N...|A....)g")
    # Without a preposition, a form that looks locative is a dative.
    dative = trees.tag("(N...|A....)[dl]")
    instrumental = trees.tag("(N...|A....)i")
    noun, verb = trees.pos("N"), trees.pos("V")

    subjects = joined(groups, "Sb").with_dependent(~verb)
    cannot_be_subject = _disagrees(trees, subjects)
    subject_is_genitive = _is_genitive_object(trees, subjects, cannot_be_subject, is_reflexive)
    subject_is_dative = (noun & dative)[subjects.dependent] & ~trees.word(AUXILIARIES)[
        subjects.head
    ]
    subject_is_dative &= is_reflexive[subjects.head] | cannot_be_subject
    is_subject = ~(cannot_be_subject | subject_is_genitive | subject_is_dative)

    objects = joined(groups, "Obj").with_dependent(~verb)
    # Any other object is direct: a tagger often takes an accusative for a nominative.
    direct = objects.with_dependent(~(genitive | dative | instrumental))
    direct_is_genitive = (
        is_reflexive[direct.head] & trees.tag(_SPELLED_AS_GENITIVE)[direct.dependent]
    )

    adverbials = joined(groups, "Adv").with_dependent(noun & genitive & ~trees.word(_TIME_NOUNS))
    return Arguments(
        subjects=subjects.take(is_subject),
        direct=direct.take(~direct_is_genitive),
        genitive=_together(
            objects.with_dependent(noun & genitive),
            direct.take(direct_is_genitive),
            subjects.take(subject_is_genitive),
            adverbials.take(is_reflexive[adverbials.head]),
        ),
        dative=_together(objects.with_dependent(noun & dative), subjects.take(subject_is_dative)),
        instrumental=objects.with_dependent(noun & instrumental),
    )


def _disagrees(trees: Trees, subjects: Arcs) -> np.ndarray:
    """For each arc, whether a noun is given to a verb in the first or second person."""
    # A singular imperative is often a third person that the tagger mistook, and so is *mogu*.
    is_personal = trees.tag("V.(r[12]|m[12]p)") & ~trees.word(["moći_V"])
    main_verb = trees.pos("V") & ~trees.word(AUXILIARIES)
    has_personal_auxiliary = trees.has_child(is_personal & trees.label("aux Aux"))
    takes_no_noun = main_verb & (is_personal | has_personal_auxiliary)
    return takes_no_noun[subjects.head] & trees.pos("N")[subjects.dependent]


def _is_genitive_object(
    trees: Trees, subjects: Arcs, cannot_be_subject: np.ndarray, is_reflexive: np.ndarray
) -> np.ndarray:
    verb, noun = subjects.head, subjects.dependent
    is_counted = trees.has_child(trees.pos("MR")) | trees.pos("M")[trees.parent]  # *pet ljudi*
    is_tagged = (trees.tag("N...g") & ~is_counted)[noun]
    may_be_singular = trees.tag(_SPELLED_AS_GENITIVE)[noun]
    may_be_plural = trees.tag(_SPELLED_AS_GENITIVE_PLURAL)[noun]
    verb_is_singular = trees.tag("V.r3s|V.p-sm")[verb]
    is_mistagged = may_be_singular & (cannot_be_subject | verb_is_singular)
    is_mistagged |= may_be_plural & cannot_be_subject
    governs_genitive = is_reflexive | trees.word(["nemati_V"])
    return governs_genitive[verb] & (is_tagged | is_mistagged)


def _together(*groups: Arcs) -> Arcs:
    return joined([group._replace(kind="Obj") for group in groups], "Obj")
