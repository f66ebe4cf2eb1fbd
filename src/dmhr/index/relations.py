"""The relations of word sketches: the link grammars' arcs, divided by case and named plainly."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dmhr.core.arrays import run_starts, stable_order
from dmhr.core.text import lemma_of
from dmhr.index.government import Arguments, find_arguments
from dmhr.tensor.links.patterns import GRAMMARS, joined
from dmhr.tensor.links.tree import Arcs, matches
from dmhr.tokens.auxiliaries import AUXILIARIES
from dmhr.tokens.trees import Trees

# The letter of each case in a tag
_CASES = {"genitive": "g", "dative": "d", "accusative": "a", "locative": "l", "instrumental": "i"}
# In tokens. Verbs that stand further apart join clauses, and not each other.
_FARTHEST_CONJUNCT = {"N": 8, "A": 8, "V": 3, "R": 8}


class SketchRelation(NamedTuple):
    name: str  # what the dependent is to the head
    inverse: str  # what the head is to the dependent
    link: str  # in the tensor


NamedArcs = Iterator[tuple[SketchRelation, Arcs]]
InCase = dict[str, np.ndarray]  # for each case, whether each token is in it


def find_relations(trees: Trees, scheme: str, is_reflexive: np.ndarray) -> NamedArcs:
    """Each relation, with its arcs between content words. `is_reflexive` marks verbs with `se`."""
    content = trees.pos("NAVR") & ~trees.word(AUXILIARIES)
    for relation, arcs in _all_relations(trees, scheme, is_reflexive):
        yield relation, arcs.between(content)


def _all_relations(trees: Trees, scheme: str, is_reflexive: np.ndarray) -> NamedArcs:
    groups = GRAMMARS[scheme](trees)
    in_case = {case: trees.tag(f"(N...|A....|S){letter}") for case, letter in _CASES.items()}
    participle = trees.pos("V") & trees.tag("Ap")
    yield from _modifiers(trees, groups, in_case, participle)
    arguments = find_arguments(trees, groups, is_reflexive)
    yield from _objects(arguments)
    yield from _subjects(trees, groups, arguments.subjects, participle)
    yield SketchRelation("and/or", "and/or", ""), _conjuncts(trees)
    for arcs in groups:
        if arcs.kind == "Prepositions":
            yield from _by_preposition(trees, arcs, in_case)


def _modifiers(
    trees: Trees, groups: list[Arcs], in_case: InCase, participle: np.ndarray
) -> NamedArcs:
    noun = trees.pos("N")
    attributes = joined(groups, "Atr")
    adjectives = attributes.with_dependent(trees.pos("A") | participle)
    yield SketchRelation("modifiers", "modifies", "Atr"), adjectives.take(noun[adjectives.head])
    genitives = attributes.with_dependent(noun & in_case["genitive"])
    yield SketchRelation("genitives", "genitive of", "Atr"), genitives
    adverbs = joined(groups, "Adv").with_dependent(trees.pos("R"))
    yield SketchRelation("adverbs", "modifies", "Adv"), adverbs
    # An adverbial participle, as in *reče smiješeći se*, completes nothing.
    complements = joined(groups, "Atv").with_dependent(trees.pos("VA") & ~trees.tag("Rr"))
    yield SketchRelation("complements", "complement of", "Atv"), complements


def objects_in(case: str) -> SketchRelation:
    return SketchRelation(f"{case} objects", f"{case} object of", "Obj")


def _objects(arguments: Arguments) -> NamedArcs:
    yield SketchRelation("objects", "object of", "Obj"), arguments.direct
    for case in ("genitive", "dative", "instrumental"):
        yield objects_in(case), getattr(arguments, case)


def _subjects(
    trees: Trees, groups: list[Arcs], subjects: Arcs, participle: np.ndarray
) -> NamedArcs:
    passive = participle[subjects.head] | trees.label("nsubj:pass")[subjects.dependent]
    yield SketchRelation("subjects", "subject of", "Sb"), subjects.take(~passive)
    yield SketchRelation("passive subjects", "passive subject of", "Sb"), subjects.take(passive)

    # In "more je mirno", the subject is linked to the predicate that shares its copula.
    of_copula = subjects.take(trees.word(["biti_V"])[subjects.head])
    predicates = joined(groups, "Pnom")
    subject, predicate = matches(of_copula.head, predicates.head)
    said_of = Arcs("", of_copula.dependent[subject], predicates.dependent[predicate])
    yield SketchRelation("is …", "said of", "Pnom"), said_of


def _by_preposition(trees: Trees, arcs: Arcs, in_case: InCase) -> NamedArcs:
    """A relation for each preposition and case, such as `u + locative`."""
    assert arcs.via is not None
    # The preposition's tag knows the case best, so it overrules that of the dependent.
    case_names = ["", *in_case]
    case_numbers = np.zeros(len(arcs.via), int)
    for tokens in (arcs.dependent, arcs.via):
        for number, is_in_case in enumerate(in_case.values(), start=1):
            case_numbers[is_in_case[tokens]] = number

    word_codes = trees.word_code[arcs.via]
    order = stable_order(word_codes, case_numbers)
    for rows in np.split(order, run_starts(word_codes[order], case_numbers[order]))[1:]:
        preposition = lemma_of(trees.words[word_codes[rows[0]]].as_py())
        case = case_names[case_numbers[rows[0]]]
        name = f"{preposition} + {case}" if case else preposition
        yield SketchRelation(name, f"as {name} of", preposition), arcs.take(rows)


def _conjuncts(trees: Trees) -> Arcs:
    """Links each later conjunct to the first, if they are of one part of speech and near."""
    # UD hangs a later conjunct on the first, and SETimes.HR hangs all on their conjunction.
    on_first = trees.label("conj")
    on_conjunction = trees.label("Co")[trees.parent]
    heads, dependents = [], []
    for pos, farthest in _FARTHEST_CONJUNCT.items():
        has_pos = trees.pos(pos)
        rows = np.flatnonzero(has_pos & (on_first | on_conjunction))
        parent = trees.parent[rows]
        first = np.where(on_first[rows], parent, trees.child(has_pos & on_conjunction)[parent])
        coordinated = on_first[rows] | (trees.label_code[rows] == trees.label_code[first])
        linked = has_pos[first] & coordinated & (rows - first <= farthest)
        heads.append(first[linked])
        dependents.append(rows[linked])
    return Arcs("", np.concatenate(heads), np.concatenate(dependents))
