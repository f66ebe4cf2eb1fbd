"""What the two grammars share: subjects, subject-object pairs, and which words may be linked."""

import numpy as np

from dmhr.tensor.links import setimes, ud
from dmhr.tensor.links.tree import Arcs, matches
from dmhr.tokens.auxiliaries import AUXILIARIES
from dmhr.tokens.trees import Trees

GRAMMARS = {"setimes": setimes.find_arcs, "ud": ud.find_arcs}
REFLEXIVE_PRONOUN = ("sebe_P", "se_P", "se_Q")
# In the order of Table 2 of Šnajder, Padó and Agić (2013).
KINDS = (
    *("Adv", "Atr", "Atv", "Obj", "Pnom", "Pred", "Prep", "Sb_tr", "Sb_intr", "Verb"),
    *("Prepositions", "Verbs"),
)


def find_links(trees: Trees, scheme: str) -> list[Arcs]:
    """Every link between two nouns, adjectives, verbs or adverbs."""
    groups = GRAMMARS[scheme](trees)
    subjects, objects = joined(groups, "Sb"), joined(groups, "Obj")
    links = [group for group in groups if group.kind != "Sb"]

    # A pronoun is object enough to make its verb transitive, unless it is the reflexive.
    is_reflexive = trees.word(REFLEXIVE_PRONOUN)[objects.dependent]
    is_transitive = np.zeros(trees.none + 1, bool)
    is_transitive[objects.head[~is_reflexive]] = True
    with_object = is_transitive[subjects.head]
    links.append(subjects.take(with_object)._replace(kind="Sb_tr"))
    links.append(subjects.take(~with_object)._replace(kind="Sb_intr"))

    # A subject is linked to each object of its verb twice: plainly, and by the verb's lemma.
    main_verb = trees.pos("V") & ~trees.word(AUXILIARIES)
    agents = subjects.take(with_object & main_verb[subjects.head])
    agent_rows, object_rows = matches(agents.head, objects.head)
    agent, patient = agents.dependent[agent_rows], objects.dependent[object_rows]
    links.append(Arcs("Verb", agent, patient))
    links.append(Arcs("Verbs", agent, patient, via=agents.head[agent_rows]))

    content = trees.pos("NAVR")
    return [group.between(content) for group in links]


def joined(groups: list[Arcs], kind: str) -> Arcs:
    """The arcs of all groups of this kind, as one group."""
    of_kind = [group for group in groups if group.kind == kind]
    heads = np.concatenate([group.head for group in of_kind])
    dependents = np.concatenate([group.dependent for group in of_kind])
    return Arcs(kind, heads, dependents)
