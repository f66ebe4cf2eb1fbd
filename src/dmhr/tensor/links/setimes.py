"""The link grammar for SETimes.HR labels, in which function words head their phrases."""

import numpy as np

from dmhr.tensor.links.tree import Arcs, arcs, matches
from dmhr.tokens.trees import Trees


def find_arcs(t: Trees) -> list[Arcs]:
    conjunction = t.label("Co")
    conjunct = conjunction[t.parent] & ~_shared_by_conjuncts(t)
    # "pet kuća" parsed with the numeral on top: the noun takes over the numeral's role.
    counted = t.pos("N") & t.label("Atr") & t.pos("M")[t.parent]
    role = t.climb(counted)  # the token whose label counts

    # A link passes over conjunctions, numerals, subordinators and auxiliaries to its head.
    subordinate = t.label("Pred Co") & t.label("Sub")[t.parent]
    # "kuća u kojoj živi": the subordinator itself hangs on a preposition.
    subordinate |= t.label("Sub") & t.pos("S")[t.parent]
    on_auxiliary = t.label("Aux")[t.parent]
    head = t.parent[t.climb(conjunct | counted | subordinate | on_auxiliary)]

    preposition = t.pos("S") | (t.pos("R") & t.label("Prep"))
    in_phrase = preposition[head] & ~t.label("Oth Aux Punc Sub Co Prep Pred")[role]

    def labelled(label: str) -> np.ndarray:
        return t.label(label)[role] & ~in_phrase

    # A relative pronoun is the clause's subordinator, so only its case shows an object.
    relative_object = t.label("Sub") & t.tag("P....a") & ~t.has_child(t.pos("S"))
    groups = [
        arcs("Pred", labelled("Pred"), head),
        arcs("Atr", labelled("Atr"), head),
        arcs("Adv", labelled("Adv"), head),
        arcs("Atv", labelled("Atv"), head),
        arcs("Obj", labelled("Obj"), head),
        arcs("Obj", t.label("Pred") & relative_object[t.parent], t.rows, t.parent),
        arcs("Prep", labelled("Prep"), head),
        arcs("Pnom", labelled("Pnom"), head),
        arcs("Sb", labelled("Sb"), head),
        arcs("Prepositions", in_phrase, head[head], via=head),
    ]
    return _to_each_conjunct(groups, t, conjunction, conjunct)


def _shared_by_conjuncts(t: Trees) -> np.ndarray:
    """Children of a conjunction that modify its conjuncts, as a common subject does.

    The conjuncts have the label that stands next after the conjunction, and also before it.
    """
    candidate = t.label("Co")[t.parent] & ~t.label("Co Elp Punc Oth Aux")
    following = t.child(candidate & (t.rows > t.parent))
    alike = t.label_code == t.label_code[following[t.parent]]
    return candidate & ~alike & t.has_child(candidate & alike & (t.rows < t.parent))[t.parent]


def _to_each_conjunct(
    groups: list[Arcs], t: Trees, conjunction: np.ndarray, conjunct: np.ndarray
) -> list[Arcs]:
    """Replace an arc from a conjunction by an arc from each of its conjuncts."""
    members = np.flatnonzero(conjunct & ~t.label("Punc Oth Aux"))
    distributed = []
    for group in groups:
        shared = conjunction[group.head]
        distributed.append(group.take(~shared))
        if shared.any():
            from_conjunction = group.take(shared)
            arc, member = matches(from_conjunction.head, t.parent[members])
            distributed.append(from_conjunction.take(arc)._replace(head=members[member]))
    return distributed
