"""Which kinds of paradigm a lemma has, as its forms show. One spelling may have several.

The kinds are `V` (verb), `A` (adjective), `R` (adverb) and the four declensions: `Nm` (`grad`),
`Nn` (`selo`), `Na` (`kuća`) and `Ni` (`stvar`).
"""

from dmhr.annotate.lemmas.grammar import INFINITIVE_ENDINGS

_VERB_ONLY_ENDINGS = ("mo", "la", "li", "le", "š")
_ADJECTIVE_ONLY_ENDINGS = ("ih", "oj", "oga", "ega")
# All the forms of these nouns are an adjective's too, so the table cannot show them.
_ALSO_NOUNS = frozenset({"plamen", "rujan", "divan", "kadar", "studeni"})


def kinds_of(lemma: str, forms: list[str]) -> set[str]:
    """`forms` are those that the table gives to the lemma, apart from the lemma itself."""
    if lemma.endswith(INFINITIVE_ENDINGS) and _any_ends(forms, _VERB_ONLY_ENDINGS):
        return {"V"}
    if _is_adjective(lemma, forms):
        is_noun_too = f"{lemma}ovi" in forms or lemma in _ALSO_NOUNS
        return {"A", "Nm"} if is_noun_too else {"A"}

    # Only adverbs are left to have degrees: `brže` and `najbrže`. Other forms are a noun's cases.
    superlatives = []
    if not lemma.startswith("naj"):
        superlatives = [form for form in forms if form.startswith("naj")]
    cases = [form for form in forms if f"naj{form}" not in forms and form not in superlatives]
    if cases:
        declensions = _declensions(lemma, cases)
        return declensions | {"R"} if superlatives else declensions
    if superlatives or lemma[-1] in "oeiu":
        return {"R"}
    # An adverb, or a noun whose other forms the table gives to other words.
    return {"R"} | _declensions(lemma, [])


def _is_adjective(lemma: str, forms: list[str]) -> bool:
    """One adjectival ending may be chance, so it takes two."""
    longer_forms = [form for form in forms if len(form) >= len(lemma)]
    endings = [ending for ending in _ADJECTIVE_ONLY_ENDINGS if _any_ends(longer_forms, ending)]
    return len(endings) >= 2


def _declensions(lemma: str, forms: list[str]) -> set[str]:
    if lemma[-1] == "a":  # `kuća`, or a neuter plural such as `vrata`
        return {"Na"} if not forms or _any_ends(forms, ("e", "u", "om", "ama")) else {"Nn"}
    if lemma[-1] in "oe":  # a feminine plural such as `novine`, or else `selo` or `auto`
        return {"Na"} if _any_ends(forms, "ama") else {"Nn", "Nm"}
    if lemma.endswith("ost") and f"{lemma}om" not in forms:  # `radost`, but not `most`
        return {"Ni"}
    telling_forms = [form for form in forms if not form.endswith("ima")]  # both have -ima
    return {"Nm"} if _any_ends(telling_forms, ("a", "om", "em", "e")) else {"Nm", "Ni"}


def _any_ends(forms: list[str], endings: str | tuple[str, ...]) -> bool:
    return any(form.endswith(endings) for form in forms)
