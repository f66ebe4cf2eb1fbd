"""The link grammar for Universal Dependencies, in which function words are leaves.

It gives the links that the SETimes.HR grammar gives for the same sentence.
"""

import numpy as np

from dmhr.links.tree import Arcs, Trees, arcs

# SETimes.HR makes these the subordinators of their clauses, not adverbials.
RELATIVE_ADVERBS = ("kad_R", "kada_R", "gdje_R", "kako_R", "zašto_R", "koliko_R", "kamo_R")


def find_arcs(t: Trees) -> list[Arcs]:
    verb, noun = t.pos("V"), t.pos("N")
    # In "more je mirno" the copula is the verb of the clause. A passive is its own verb.
    copula = t.child(t.label("cop"))
    copula = np.where(copula != t.none, copula, t.child(t.label("aux") & t.word(["biti_V"])))
    copular = (copula != t.none) & ~verb
    clause = np.where(copular, copula, t.rows)
    is_clause = verb | copular

    # Later conjuncts, and a noun under its numeral, take the role of the word above them.
    case = t.child(t.label("case") & t.pos("SR"))
    conjunct = t.label("conj")
    counted = noun & t.label("nmod flat") & t.pos("M")[t.parent] & (case == t.none)
    role = t.climb(conjunct | counted)
    # The same within a phrase, as in "je u kući i vrtu": they share preposition and copula.
    same_phrase = (conjunct & ~is_clause & ~t.has_child(t.label("nsubj"))) | counted
    first = t.climb(same_phrase)
    case = case[t.climb(same_phrase & (case == t.none))]
    predicate = copular[first]

    def labelled(labels: str) -> np.ndarray:
        return t.label(labels)[role]

    governor = t.parent[role]
    degree = labelled("advmod") & (t.rows + 1 == governor)
    of_clause = labelled("nsubj csubj obl advmod advcl parataxis") & ~degree
    head = np.where(of_clause, clause[governor], governor)
    head = np.where(predicate, copula[first], head)

    in_phrase = (case != t.none) & ~verb & (predicate | ~labelled("flat fixed appos root"))
    plain = ~in_phrase & ~predicate
    dative = t.tag("N...d")
    adverbial = labelled("advmod") & ~t.word(RELATIVE_ADVERBS)
    attribute = labelled("amod nmod det nummod compound") | (adverbial & noun[head])

    subordinate = is_clause & labelled("ccomp xcomp csubj acl advcl")
    marked = t.has_child(t.label("aux cop mark nsubj"))
    infinitive = t.tag("V.n")[clause] & ~t.has_child(t.label("aux"))[role]
    nonfinite = infinitive | (t.tag("A|R") & ~(marked | marked[role])) | labelled("xcomp")
    subject_clause = subordinate & infinitive & labelled("csubj")
    above = np.where(of_clause, clause[governor], governor)
    reporting = verb & labelled("parataxis")

    return [
        arcs("Pred", subordinate & ~nonfinite, above, clause),
        # UD hangs "rekao je" on the quotation, and SETimes.HR the quotation on "rekao je".
        arcs("Pred", reporting & is_clause[governor], t.rows, above),
        arcs("Atr", plain & attribute, head),
        arcs("Adv", plain & ((adverbial & ~attribute) | (labelled("obl") & ~dative)), head),
        arcs("Atv", subordinate & nonfinite & ~subject_clause, above, clause),
        arcs("Atv", plain & ~verb & (labelled("acl") | (labelled("xcomp") & t.pos("R"))), head),
        arcs("Obj", plain & (labelled("obj iobj") | (labelled("obl") & dative)), head),
        arcs("Prep", in_phrase, head, case),
        arcs("Pnom", ~in_phrase & (predicate | (labelled("xcomp") & t.pos("NA"))), head),
        arcs("Sb", plain & labelled("nsubj"), head),
        arcs("Sb", subject_clause, above, clause),
        arcs("Prepositions", in_phrase, head, via=case),
    ]
