"""The link grammar for Universal Dependencies, in which function words are leaves.

It gives the links that the SETimes.HR grammar gives for the same sentence.
"""

import numpy as np

from dmhr.tensor.links.tree import Arcs, Trees, arcs

# SETimes.HR makes these the subordinators of their clauses, not adverbials.
RELATIVE_ADVERBS = ("kad_R", "kada_R", "gdje_R", "kako_R", "zašto_R", "koliko_R", "kamo_R")
NUMERAL_NOUNS = ("stotina_N", "tisuća_N", "milijun_N", "milijarda_N", "posto_N", "posto_R")


def find_arcs(t: Trees) -> list[Arcs]:
    verb, noun = t.pos("V"), t.pos("N")
    # In "more je mirno" the copula is the verb of the clause. A passive is its own verb.
    copula = t.child(t.label("cop"))
    copula = np.where(copula == t.none, t.child(t.label("aux") & t.word(["biti_V"])), copula)
    copular = (copula != t.none) & ~verb
    clause = np.where(copular, copula, t.rows)
    is_clause = verb | copular

    # Some words take the role of the word above them: later conjuncts, a noun under its
    # numeral, and the last word of a name. A title keeps its links; a first name loses them.
    case = t.child(t.label("case") & t.pos("SR"))
    conjunct = t.label("conj")
    numeral = t.pos("M") | t.word(NUMERAL_NOUNS)
    counted = noun & t.label("nmod flat") & numeral[t.parent] & (case == t.none)
    surname = t.last_child(t.label("flat") & t.tag("Np") & noun[t.parent])
    named = surname[t.parent] == t.rows
    first_name = t.tag("Np") & (surname != t.none)
    replaced = first_name | (numeral & t.has_child(counted))
    role = t.climb(conjunct | counted | named)
    # Within one phrase, as in "je u kući i vrtu", they share its preposition and copula too.
    same_phrase = (conjunct & ~is_clause & ~t.has_child(t.label("nsubj"))) | counted | named
    first = t.climb(same_phrase)
    case = case[t.climb(same_phrase & (case == t.none))]
    predicate = copular[first] & ~replaced

    def labelled(labels: str) -> np.ndarray:
        return t.label(labels)[role]

    governor = t.parent[role]
    degree = labelled("advmod") & (t.rows + 1 == governor)
    of_clause = labelled("nsubj csubj obl advmod advcl") & ~degree
    above = np.where(first_name[governor], surname[governor], governor)
    above = np.where(of_clause & copular[governor], copula[governor], above)
    head = np.where(predicate, copula[first], above)

    in_phrase = (case != t.none) & ~verb & ~replaced & (predicate | ~labelled("flat fixed appos"))
    plain = ~in_phrase & ~predicate & ~replaced
    oblique_object = labelled("obl") & t.tag("N...[di]")
    adverbial = (labelled("advmod") & ~t.word(RELATIVE_ADVERBS)) | labelled("obl")
    attribute = labelled("amod nmod det nummod compound") | (labelled("parataxis") & ~is_clause)
    attribute |= adverbial & t.pos("R") & noun[head]

    subordinate = is_clause & labelled("ccomp xcomp csubj acl advcl")
    finite = t.has_child(t.label("aux cop mark nsubj"))
    infinitive = t.tag("V.n")[clause] & ~t.has_child(t.label("aux"))[role]
    nonfinite = infinitive | (t.tag("A|R") & ~(finite | finite[role])) | labelled("xcomp")
    subject_clause = subordinate & infinitive & labelled("csubj")
    # UD hangs "rekao je" on the quotation, and SETimes.HR the quotation on "rekao je".
    reporting = t.child(verb & t.label("parataxis"))[role]

    return [
        arcs("Pred", subordinate & ~nonfinite, above, clause),
        arcs("Pred", is_clause & labelled("root"), reporting, clause),
        arcs("Atr", plain & attribute, head),
        arcs("Adv", plain & adverbial & ~attribute & ~oblique_object, head),
        arcs("Atv", subordinate & nonfinite & ~subject_clause, above, clause),
        arcs("Atv", plain & ~verb & (labelled("acl") | (labelled("xcomp") & t.pos("R"))), head),
        arcs("Obj", plain & (labelled("obj iobj") | oblique_object), head),
        arcs("Prep", in_phrase, head, case),
        arcs("Pnom", (predicate & ~in_phrase) | (plain & labelled("xcomp") & t.pos("NA")), head),
        arcs("Sb", plain & labelled("nsubj"), head),
        arcs("Sb", subject_clause, above, clause),
        arcs("Prepositions", in_phrase, head, via=case),
    ]
