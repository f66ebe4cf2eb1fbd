"""The link grammar for Universal Dependencies, in which function words are leaves.

It gives the links that the SETimes.HR grammar gives for the same sentence.
"""

from typing import NamedTuple

import numpy as np

from dmhr.tensor.links.tree import Arcs, arcs
from dmhr.tokens.trees import Trees

# SETimes.HR makes these the subordinators of their clauses, not adverbials.
RELATIVE_ADVERBS = ("kad_R", "kada_R", "gdje_R", "kako_R", "zašto_R", "koliko_R", "kamo_R")
NUMERAL_NOUNS = ("stotina_N", "tisuća_N", "milijun_N", "milijarda_N", "posto_N", "posto_R")


class _Clauses(NamedTuple):
    """For each token, the clause that it heads. In "more je mirno" its verb is the copula."""

    is_clause: np.ndarray
    is_copular: np.ndarray
    copula: np.ndarray
    verb: np.ndarray  # the copula, or else the token itself


class _Phrases(NamedTuple):
    """For each token, its place in a phrase of several words."""

    role: np.ndarray  # the token whose label and head it takes
    first: np.ndarray  # the token whose copula it shares
    preposition: np.ndarray
    name: np.ndarray  # the surname of a first name, or else the token itself
    is_replaced: np.ndarray  # another word of the phrase takes its links


def _clauses(t: Trees) -> _Clauses:
    verb = t.pos("V")
    copula = t.child(t.label("cop"))
    copula = np.where(copula == t.none, t.child(t.label("aux") & t.word(["biti_V"])), copula)
    is_copular = (copula != t.none) & ~verb  # a passive is its own verb
    return _Clauses(verb | is_copular, is_copular, copula, np.where(is_copular, copula, t.rows))


def _phrases(t: Trees, is_clause: np.ndarray) -> _Phrases:
    """Some words take the role of the word above them.

    They are later conjuncts, a noun under its numeral, and the last word of a name. A title keeps
    its links; a first name loses them.
    """
    noun = t.pos("N")
    preposition = t.child(t.label("case") & t.pos("SR"))
    conjunct = t.label("conj")
    numeral = t.pos("M") | t.word(NUMERAL_NOUNS)
    counted = noun & t.label("nmod flat") & numeral[t.parent] & (preposition == t.none)
    surname = t.last_child(t.label("flat") & t.tag("Np") & noun[t.parent])
    is_surname = surname[t.parent] == t.rows
    is_first_name = t.tag("Np") & (surname != t.none)
    # Within one phrase, as in "je u kući i vrtu", they share its preposition and copula too.
    same_phrase = (conjunct & ~is_clause & ~t.has_child(t.label("nsubj"))) | counted | is_surname
    return _Phrases(
        role=t.climb(conjunct | counted | is_surname),
        first=t.climb(same_phrase),
        preposition=preposition[t.climb(same_phrase & (preposition == t.none))],
        name=np.where(is_first_name, surname, t.rows),
        is_replaced=is_first_name | (numeral & t.has_child(counted)),
    )


def find_arcs(t: Trees) -> list[Arcs]:
    verb, noun = t.pos("V"), t.pos("N")
    clauses = _clauses(t)
    phrases = _phrases(t, clauses.is_clause)
    role = phrases.role
    labelled = t.labels_at(role)

    # The head of a token's link. A predicate hangs on its copula, and so do the parts of its
    # clause, except an adverb of degree just before it.
    predicate = clauses.is_copular[phrases.first] & ~phrases.is_replaced
    governor = t.parent[role]
    degree = labelled("advmod") & (t.rows + 1 == governor)
    of_clause = labelled("nsubj csubj obl advmod advcl") & ~degree
    on_copula = of_clause & clauses.is_copular[governor]
    above = np.where(on_copula, clauses.copula[governor], phrases.name[governor])
    head = np.where(predicate, clauses.copula[phrases.first], above)

    # What a word is to its head
    in_phrase = (phrases.preposition != t.none) & ~verb & ~phrases.is_replaced
    in_phrase &= predicate | ~labelled("flat fixed appos")
    plain = ~in_phrase & ~predicate & ~phrases.is_replaced
    oblique_object = labelled("obl") & t.tag("N...[di]")
    adverbial = (labelled("advmod") & ~t.word(RELATIVE_ADVERBS)) | labelled("obl")
    attribute = labelled("amod nmod det nummod compound")
    attribute |= labelled("parataxis") & ~clauses.is_clause
    attribute |= adverbial & t.pos("R") & noun[head]

    # What a clause is to its head
    subordinate = clauses.is_clause & labelled("ccomp xcomp csubj acl advcl")
    finite = t.has_child(t.label("aux cop mark nsubj"))
    infinitive = t.tag("V.n")[clauses.verb] & ~t.has_child(t.label("aux"))[role]
    nonfinite = infinitive | (t.tag("A|R") & ~(finite | finite[role])) | labelled("xcomp")
    subject_clause = subordinate & infinitive & labelled("csubj")
    # UD hangs "rekao je" on the quotation, and SETimes.HR the quotation on "rekao je".
    reporting = t.child(verb & t.label("parataxis"))[role]

    return [
        arcs("Pred", subordinate & ~nonfinite, above, clauses.verb),
        arcs("Pred", clauses.is_clause & labelled("root"), reporting, clauses.verb),
        arcs("Atr", plain & attribute, head),
        arcs("Adv", plain & adverbial & ~attribute & ~oblique_object, head),
        arcs("Atv", subordinate & nonfinite & ~subject_clause, above, clauses.verb),
        arcs("Atv", plain & ~verb & (labelled("acl") | (labelled("xcomp") & t.pos("R"))), head),
        arcs("Obj", plain & (labelled("obj iobj") | oblique_object), head),
        arcs("Prep", in_phrase, head, phrases.preposition),
        arcs("Pnom", (predicate & ~in_phrase) | (plain & labelled("xcomp") & t.pos("NA")), head),
        arcs("Sb", plain & labelled("nsubj"), head),
        arcs("Sb", subject_clause, above, clauses.verb),
        arcs("Prepositions", in_phrase, head, via=phrases.preposition),
    ]
