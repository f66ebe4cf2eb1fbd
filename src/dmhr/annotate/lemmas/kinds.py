"""Which paradigms a lemma has, as its forms show. One spelling may have several."""

_VERB_ONLY = ("mo", "la", "li", "le", "š")
_ADJECTIVE_ONLY = ("ih", "oj", "oga", "ega")
# Their forms are all an adjective's too, so the table cannot show them.
_ALSO_NOUNS = frozenset({"plamen", "rujan", "divan", "kadar", "studeni"})


def kinds_of(lemma: str, forms: list[str]) -> set[str]:
    """Nm, Nn, Na and Ni are the four declensions; `forms` are those besides the lemma."""
    if lemma.endswith(("ti", "ći")) and _any_ends(forms, _VERB_ONLY):
        return {"V"}
    longer = [form for form in forms if len(form) > len(lemma)]
    if sum(_any_ends(longer, (ending,)) for ending in _ADJECTIVE_ONLY) > 1:
        return {"A", "Nm"} if f"{lemma}ovi" in forms or lemma in _ALSO_NOUNS else {"A"}
    superlatives = [form for form in forms if form.startswith("naj") and lemma[:3] != "naj"]
    cases = [form for form in forms if f"naj{form}" not in forms and form not in superlatives]
    if not cases:  # an adverb, or a noun whose other forms the table gives to other words
        return {"R"} if superlatives or lemma[-1] in "oeiu" else {"R", *_declensions(lemma, [])}
    return _declensions(lemma, cases) | ({"R"} if superlatives else set())


def _declensions(lemma: str, forms: list[str]) -> set[str]:
    if lemma[-1] == "a":
        return {"Na"} if not forms or _any_ends(forms, ("e", "u", "om", "ama")) else {"Nn"}
    if lemma[-1] in "oe":
        return {"Na"} if _any_ends(forms, ("ama",)) else {"Nn", "Nm"}
    if lemma.endswith("ost") and f"{lemma}om" not in forms:
        return {"Ni"}
    singular = [form for form in forms if not form.endswith("ima")]
    return {"Nm"} if _any_ends(singular, ("a", "om", "em", "e")) else {"Nm", "Ni"}


def _any_ends(forms: list[str], endings: tuple[str, ...]) -> bool:
    return any(form.endswith(endings) for form in forms)
