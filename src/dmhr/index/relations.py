"""The relations of word sketches: the link grammars' arcs, divided by case and named plainly."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dmhr.tensor.links.patterns import GRAMMARS, joined
from dmhr.tensor.links.tree import Arcs, Trees, matches
from dmhr.tokens.auxiliaries import AUXILIARIES

_CASES = {"g": "genitive", "d": "dative", "a": "accusative", "l": "locative", "i": "instrumental"}
_SE = ("sebe_P", "se_P", "se_Q")


class Relation(NamedTuple):
    """What the dependent is to the head, what the head is to it, and the tensor's link."""

    name: str
    inverse: str
    link: str


def reflexive_verbs(t: Trees, is_se: np.ndarray) -> np.ndarray:
    """Verbs that govern `se`, themselves or through an auxiliary. `is_se` goes by the form."""
    has_se = t.has_child(t.word(_SE) & is_se & ~t.has_child(t.pos("S")))
    auxiliary = t.word(AUXILIARIES)
    return t.pos("V") & ~auxiliary & (has_se | t.has_child(has_se & t.label("Aux aux")))


def find_relations(t: Trees, scheme: str) -> Iterator[tuple[Relation, Arcs]]:
    content = t.pos("NAVR") & ~t.word(AUXILIARIES)
    for relation, arcs in _relations(t, scheme):
        yield (
            relation,
            arcs.take(content[arcs.head] & content[arcs.dependent] & (arcs.head != arcs.dependent)),
        )


def _relations(t: Trees, scheme: str) -> Iterator[tuple[Relation, Arcs]]:
    found = GRAMMARS[scheme](t)
    noun, verb = t.pos("N"), t.pos("V")
    case = {letter: t.tag(f"(N...|A....|S){letter}") for letter in _CASES}

    def those(kind: str, dependent: np.ndarray, head: np.ndarray | None = None) -> Arcs:
        arcs = joined(found, kind)
        return arcs.take(dependent[arcs.dependent] & (True if head is None else head[arcs.head]))

    participle = verb & t.tag("Ap")
    yield Relation("modifiers", "modifies", "Atr"), those("Atr", t.pos("A") | participle, noun)
    yield Relation("genitives", "genitive of", "Atr"), those("Atr", noun & case["g"])
    yield Relation("adverbs", "modifies", "Adv"), those("Adv", t.pos("R"))
    yield Relation("complements", "complement of", "Atv"), those("Atv", verb | t.pos("A"))
    # A tagger often takes an accusative for the nominative that it looks like.
    oblique = case["g"] | case["d"] | case["i"] | case["l"]
    yield Relation("objects", "object of", "Obj"), those("Obj", ~oblique & ~verb)
    for letter in "gdi":
        # Without a preposition, a form that looks locative is a dative.
        own, name = case[letter] | (case["l"] & (letter == "d")), _CASES[letter]
        yield Relation(f"{name} objects", f"{name} object of", "Obj"), those("Obj", own & noun)

    subjects, predicates = those("Sb", ~verb), joined(found, "Pnom")
    passive = participle[subjects.head] | t.label("nsubj:pass")[subjects.dependent]
    yield Relation("subjects", "subject of", "Sb"), subjects.take(~passive)
    yield Relation("passive subjects", "passive subject of", "Sb"), subjects.take(passive)
    copular = subjects.take(t.word(["biti_V"])[subjects.head])
    i, j = matches(copular.head, predicates.head)
    yield (
        Relation("is …", "said of", "Pnom"),
        Arcs("", copular.dependent[i], predicates.dependent[j]),
    )
    yield Relation("and/or", "and/or", ""), _conjuncts(t)

    for arcs in (group for group in found if group.kind == "Prepositions"):
        assert arcs.via is not None
        # The preposition's own tag knows the case best.
        tests = [own[rows] for rows in (arcs.via, arcs.dependent) for own in case.values()]
        cases = np.select(tests, [*range(1, len(_CASES) + 1)] * 2)
        keys = t.word_code[arcs.via].astype(np.int64) * 8 + cases
        for key in np.unique(keys).tolist():
            word = t.words[key // 8].as_py()[:-2]
            name = " + ".join([word, *[["", *_CASES.values()][key % 8]] * bool(key % 8)])
            yield Relation(name, f"as {name} of", word), arcs.take(keys == key)


def _conjuncts(t: Trees) -> Arcs:
    """Each later conjunct with the first. Verbs far apart join clauses, and not each other."""
    heads, dependents = [], []
    for pos in "NAVR":
        own, member = t.pos(pos), t.pos(pos) & t.label("Co")[t.parent]
        first = np.where(t.label("conj"), t.parent, t.child(member)[t.parent])
        alike = t.label("conj") | (member & (t.label_code == t.label_code[first]))
        rows = np.flatnonzero(
            own & own[first] & alike & (t.rows - first <= (3 if pos == "V" else 8))
        )
        heads.append(first[rows])
        dependents.append(rows)
    return Arcs("", np.concatenate(heads), np.concatenate(dependents))
