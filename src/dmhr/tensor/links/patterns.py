"""What the two grammars share: subjects, subject-object pairs, and which words may be linked."""

import numpy as np

from dmhr.tensor.links import setimes, ud
from dmhr.tensor.links.tree import Arcs, Trees, matches
from dmhr.tokens.auxiliaries import AUXILIARIES

GRAMMARS = {"setimes": setimes.find_arcs, "ud": ud.find_arcs}
REFLEXIVE_PRONOUN = ("sebe_P", "se_P", "se_Q")
# In the order of Table 2 of Šnajder, Padó and Agić (2013).
KINDS = (
    *("Adv", "Atr", "Atv", "Obj", "Pnom", "Pred", "Prep", "Sb_tr", "Sb_intr", "Verb"),
    *("Prepositions", "Verbs"),
)


def find_links(t: Trees, scheme: str) -> list[Arcs]:
    """Every link between two nouns, adjectives, verbs or adverbs."""
    found = GRAMMARS[scheme](t)
    subjects, objects = joined(found, "Sb"), joined(found, "Obj")
    # A pronoun is object enough to make its verb transitive, unless it is the reflexive.
    transitive = np.zeros(t.none + 1, bool)
    transitive[objects.head[~t.word(["sebe_P", "se_P", "se_Q"])[objects.dependent]]] = True
    with_object = transitive[subjects.head]

    main_verb = t.pos("V") & ~t.word(AUXILIARIES)
    acting = subjects.take(with_object & main_verb[subjects.head])
    i, j = matches(acting.head, objects.head)
    links = [
        *(group for group in found if group.kind != "Sb"),
        subjects.take(with_object)._replace(kind="Sb_tr"),
        subjects.take(~with_object)._replace(kind="Sb_intr"),
        Arcs("Verb", acting.dependent[i], objects.dependent[j]),
        Arcs("Verbs", acting.dependent[i], objects.dependent[j], via=acting.head[i]),
    ]
    content = t.pos("NAVR")
    return [
        group.take(content[group.head] & content[group.dependent] & (group.head != group.dependent))
        for group in links
    ]


def joined(found: list[Arcs], kind: str) -> Arcs:
    groups = [group for group in found if group.kind == kind]
    heads = np.concatenate([group.head for group in groups])
    return Arcs(kind, heads, np.concatenate([group.dependent for group in groups]))
