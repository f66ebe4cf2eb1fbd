"""The link grammar for SETimes.HR labels, in which function words head their phrases."""

import numpy as np

from dmhr.tensor.links.tree import Arcs, arcs, matches
from dmhr.tokens.trees import Trees


def find_arcs(t: Trees) -> list[Arcs]:
    conjunction = t.label("Co")
    parent_label = t.labels_at(t.parent)
    conjunct = parent_label("Co") & ~_shared_by_conjuncts(t)
    # "pet kuća" parsed with the numeral on top: the noun takes over the numeral's role.
    counted = t.pos("N") & t.label("Atr") & t.pos("M")[t.parent]
    label_of_role = t.labels_at(t.climb(counted))

    # A link passes over conjunctions, numerals, subordinators and auxiliaries to its head.
    subordinate = t.label("Pred Co") & parent_label("Sub")
    # "kuća u kojoj živi": the subordinator itself hangs on a preposition.
    subordinate |= t.label("Sub") & t.pos("S")[t.parent]
    on_auxiliary = parent_label("Aux")
    head = t.parent[t.climb(conjunct | counted | subordinate | on_auxiliary)]

    preposition = t.pos("S") | (t.pos("R") & t.label("Prep"))
    in_phrase = preposition[head] & ~label_of_role("Oth Aux Punc Sub Co Prep Pred")

    def labelled(label: str) -> np.ndarray:
        return label_of_role(label) & ~in_phrase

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
    rows = np.flatnonzero(candidate)
    conjunction = t.parent[rows]
    following = t.child(candidate & (t.rows > t.parent))[conjunction]
    alike = t.label_code[rows] == t.label_code[following]
    has_conjunct_before = np.zeros(len(candidate), bool)
    has_conjunct_before[conjunction[alike & (rows < conjunction)]] = True
    candidate[rows] = ~alike & has_conjunct_before[conjunction]
    return candidate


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
