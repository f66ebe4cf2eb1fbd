"""The link grammars again, a sentence and a token at a time, sharing no code with the package."""

import re
from collections import Counter


class Node:
    def __init__(self, position=0, word="_0", tag="", label="", **_):
        self.position, self.word, self.tag = position, word, tag
        self.pos, self.label = word[-1], label.split(":")[0]
        self.parent, self.children = self, []

    def child(self, *labels):
        return next((child for child in self.children if child.label in labels), None)


def plain_tuples(rows, scheme):
    """Count the (kind, head, link, dependent) of a token table's rows."""
    counts = Counter()
    starts = [i for i, row in enumerate(rows) if row["position"] == 1]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        nodes = [Node(), *(Node(**row) for row in rows[start:end])]
        for node, row in zip(nodes[1:], rows[start:end], strict=True):
            node.parent = nodes[row["head"]]
            if row["head"]:
                node.parent.children.append(node)
        grammar = setimes_arcs if scheme == "setimes" else ud_arcs
        arcs = [arc for node in nodes[1:] for arc in grammar(node)]
        for kind, head, link, word in with_subjects(arcs):
            if head.pos in "NAVR" and word.pos in "NAVR" and head is not word:
                counts[kind, head.word, link.word[:-2] if link else kind, word.word] += 1
    return counts


def with_subjects(arcs):
    for kind, head, link, word in arcs:
        if kind != "Sb":
            yield kind, head, link, word
            continue
        objects = [o for k, h, _, o in arcs if k == "Obj" and h is head and o.word != "sebe_P"]
        yield "Sb_tr" if objects else "Sb_intr", head, None, word
        if head.pos == "V" and head.word not in ("biti_V", "htjeti_V"):
            for thing in objects:
                yield "Verb", word, None, thing
                yield "Verbs", word, head, thing


def is_conjunct(node):
    if node.parent.label != "Co":
        return False
    proper = [c for c in node.parent.children if c.label not in ("Co", "Elp", "Punc", "Oth", "Aux")]
    before = [c.label for c in proper if c.position < node.parent.position]
    after = [c.label for c in proper if c.position > node.parent.position]
    return not (node in proper and after and after[0] in before and node.label != after[0])


def is_counted(node):
    return node.pos == "N" and node.label == "Atr" and node.parent.pos == "M"


def governor(node):
    above = node.parent
    if (
        is_conjunct(node)
        or is_counted(node)
        or above.label == "Aux"
        or (above.label == "Sub" and node.label in ("Pred", "Co"))
        or (node.label == "Sub" and above.pos == "S")
    ):
        return governor(above)
    return above


def heads(node):
    if node.label != "Co":
        return [node]
    return [c for c in node.children if is_conjunct(c) and c.label not in ("Punc", "Oth", "Aux")]


def setimes_arcs(node):
    role, head, above = node, governor(node), node.parent
    while is_counted(role):
        role = role.parent
    preposition = head.pos == "S" or (head.pos == "R" and head.label == "Prep")
    if preposition and role.label in ("Atr", "Adv", "Obj", "Pnom", "Sb", "Atv", "Ap", "Elp"):
        yield from (("Prepositions", h, head, node) for h in heads(governor(head)))
    elif role.label in ("Pred", "Atr", "Adv", "Atv", "Obj", "Prep", "Pnom", "Sb"):
        yield from ((role.label, h, None, node) for h in heads(head))
    relative = node.label == "Pred" and above.label == "Sub" and re.match("P....a", above.tag)
    if relative and all(child.pos != "S" for child in above.children):
        yield "Obj", node, None, above


def copula(node):
    if node.pos == "V":
        return None
    auxiliaries = (c for c in node.children if c.label == "aux" and c.word == "biti_V")
    return node.child("cop") or next(auxiliaries, None)


def own_case(node):
    return next((c for c in node.children if c.label == "case" and c.pos in "SR"), None)


def under_numeral(node):
    numeral = node.parent.pos == "M" or re.fullmatch(
        "(stotina|tisuća|milijun|milijarda|posto)_N|posto_R", node.parent.word
    )
    return numeral and node.pos == "N" and node.label in ("nmod", "flat") and not own_case(node)


def surname(node):
    names = [c for c in node.children if c.label == "flat" and c.tag.startswith("Np")]
    return names[-1] if names and node.pos == "N" else None


def speaker(node):
    return (node.tag.startswith("Np") and surname(node)) or node


def verb_of(node):
    return node if node.pos == "V" else copula(node)


def phrase(node):
    """The node, and the nodes above it whose preposition and copula it shares."""
    coordinated = node.label == "conj" and not verb_of(node) and not node.child("nsubj")
    shares = coordinated or under_numeral(node) or surname(node.parent) is node
    return [node, *phrase(node.parent)] if shares and node.parent.position else [node]


def ud_arcs(node):
    role = node
    while role.parent.position and (
        role.label == "conj" or under_numeral(role) or surname(role.parent) is role
    ):
        role = role.parent
    label, parent = role.label, role.parent
    head = speaker(parent)
    degree = label == "advmod" and node.position + 1 == parent.position
    if label in ("nsubj", "csubj", "obl", "advmod", "advcl") and not degree:
        head = copula(parent) or head
    if verb_of(node):
        yield from clause_arcs(node, role, head)
    if speaker(node) is node and not any(map(under_numeral, node.children)):
        yield from phrase_arcs(node, label, head)


def clause_arcs(node, role, head):
    verb = verb_of(node)
    if role.label == "root":
        reporters = [c for c in role.children if c.label == "parataxis" and c.pos == "V"]
        yield from (("Pred", reporter, None, verb) for reporter in reporters[:1])
    if role.label in ("ccomp", "xcomp", "csubj", "acl", "advcl"):
        infinitive = re.match("V.n", verb.tag) and not role.child("aux")
        bare = not any(n.child("aux", "cop", "mark", "nsubj") for n in (node, role))
        if infinitive and role.label == "csubj":
            yield "Sb", head, None, verb
        elif infinitive or role.label == "xcomp" or (bare and node.tag.startswith(("A", "R"))):
            yield "Atv", head, None, verb
        else:
            yield "Pred", head, None, verb


def phrase_arcs(node, label, head):
    case = next(filter(None, map(own_case, phrase(node))), None)
    verb = copula(phrase(node)[-1])
    if case and node.pos != "V" and (verb or label not in ("flat", "fixed", "appos")):
        yield "Prep", verb or head, None, case
        yield "Prepositions", verb or head, case, node
    elif verb:
        yield "Pnom", verb, None, node
    elif kind := plain_kind(node, label, head):
        yield kind, head, None, node


def plain_kind(node, label, head):
    if label == "advmod" and re.fullmatch("(kada?|gdje|kako|zašto|koliko|kamo)_R", node.word):
        return None
    if label in ("advmod", "obl"):
        if label == "obl" and re.match("N...[di]", node.tag):
            return "Obj"
        return "Atr" if node.pos == "R" and head.pos == "N" else "Adv"
    if label == "xcomp":
        return {"R": "Atv", "N": "Pnom", "A": "Pnom"}.get(node.pos)
    if label in ("acl", "parataxis"):
        return None if node.pos == "V" else {"acl": "Atv", "parataxis": "Atr"}[label]
    if label in ("amod", "nmod", "det", "nummod", "compound"):
        return "Atr"
    return {"nsubj": "Sb", "obj": "Obj", "iobj": "Obj"}.get(label)
