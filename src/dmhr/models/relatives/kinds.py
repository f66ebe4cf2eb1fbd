"""What kind of neighbour one word is to another."""

from dmhr.models.relatives.opposites import are_opposites
from dmhr.models.relatives.roots import of_one_family

SIMILAR, FAMILY, OPPOSITE = "similar", "family", "opposite"
IN_ORDER_SHOWN = (SIMILAR, FAMILY, OPPOSITE)


def kind_of(word: str, neighbour: str) -> str:
    """An opposite may be of the family too, as `nesretan` is, and then it counts as an opposite."""
    if are_opposites(word, neighbour):
        return OPPOSITE
    return FAMILY if of_one_family(word, neighbour) else SIMILAR
