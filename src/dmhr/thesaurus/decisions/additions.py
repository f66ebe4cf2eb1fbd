"""What stands accepted, and how groups of synonyms that confirm one another become one."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

from dmhr.thesaurus.decisions.meaning import Item, Items


@dataclass(frozen=True)
class Addition:
    """A new member of `synset` or, without one, a group of synonyms."""

    spellings: dict[Item, str]  # as in the table
    pos: str
    synset: str
    joins: str  # the synset that a group was meant to join, if any
    authors: frozenset[str]

    @property
    def texts(self) -> list[str]:
        return sorted(self.spellings.values())

    def order(self) -> tuple[list[str], str, str]:
        return self.texts, self.synset, self.pos


def joined_groups(groups: dict[Items, Addition], denies: Callable[[Items], bool]) -> list[Addition]:
    """Words of which every two are accepted make one group, unless they were rejected as one."""
    if not groups:
        return []
    import networkx  # slow to import, and most look-ups do without

    graph = networkx.Graph(pair for group in groups for pair in combinations(group, 2))
    groups_with = defaultdict(list)
    for group in groups:
        for item in group:
            groups_with[item].append(group)
    joined: dict[Items, Addition] = {}
    for clique in map(frozenset, networkx.find_cliques(graph)):
        touching = {group for item in clique for group in groups_with[item]}
        parts = [groups[group] for group in touching if len(group & clique) > 1]
        targets = {part.joins for part in parts} - {""}
        if len(targets) > 1 or denies(clique):
            joined |= {group: groups[group] for group in touching if group <= clique}
        else:
            joined[clique] = _as_one(clique, sorted(parts, key=Addition.order))
    return list(joined.values())


def _as_one(clique: Items, parts: list[Addition]) -> Addition:
    spellings = {item: text for part in parts for item, text in part.spellings.items()}
    return Addition(
        spellings={item: spellings[item] for item in clique},
        pos=parts[0].pos,
        synset="",
        joins=max(part.joins for part in parts),  # they name one synset at most
        authors=frozenset().union(*(part.authors for part in parts)),
    )
