"""Present forms that two verbs share, and that only the reflexive `se` tells apart."""

from dmhr.annotate.conllu import FORM, HEAD, ID, LEMMA, XPOS, Sentence

# On a lemma, this says that the sentence has decided it, and that no other is to be chosen.
DECIDED = " se"
# The lexicon gives these forms to the modal `smjeti`.
_OF_LAUGHING = frozenset({"smijem", "smiješ", "smije", "smijemo", "smijete", "smiju", "smijući"})
_INFINITIVES = ("Vmn", "Van")


def may_have_homographs(text: str) -> bool:
    return "smij" in text.lower()


def decide_homographs(sentence: Sentence) -> None:
    """`smije se` is `smijati se`, but `ne smije se` and `smije se pušiti` are `smjeti`."""
    for row in sentence.rows:
        if row[FORM].lower() in _OF_LAUGHING and _laughs(row, sentence):
            row[LEMMA] = f"smijati{DECIDED}"


def _laughs(verb: list[str], sentence: Sentence) -> bool:
    dependents = [row for row in sentence.rows if row[HEAD] == verb[ID]]
    forms = {row[FORM].lower() for row in dependents}
    if "se" not in forms or any(row[XPOS] in _INFINITIVES for row in dependents):
        return False
    # A prohibition often leaves its infinitive out, but only in the third person.
    return not ("ne" in forms and verb[FORM].lower() in ("smije", "smiju"))
