"""The paradigms and word lists in `data/`. Each file's head explains its format."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

# The passive participle (`otvoren`) and the adverbial one (`čekajući`). Their lemma is the verb.
PARTICIPLE_TAGS = ("Ap", "Rr")
INFINITIVE_ENDINGS = ("ti", "ći")
RARE_MARK = "?"  # opens the tag of a rare or old ending
RECENT_FORMS = 16  # that a cache needs to hold, since the tokens of a form come together

# By an ending's first letter: a stem's last sounds before it, and what they may have been.
# `ruci` has the stem `ruk`, and `reče` has `rek`.
_CHANGED_SOUNDS = {
    "i": {"c": "k", "z": "g", "s": "h"},
    "e": {"č": "k", "ž": "g", "š": "h"},
    "a": {"đ": "d", "ć": "t", "š": "s", "ž": "z", "lj": "l", "nj": "n", "vlj": "v", "blj": "b"},
}
_SOUND_CHANGING_NOUN_ENDINGS = (("Nm", "i"), ("Nm", "ima"), ("Na", "i"))
# The genitive plural parts a stem's last two consonants: `projekata`, `sestara`, `pisama`.
_INSERTED_A = re.compile("[aeiour].*[^aeiou]a[^aeiou]$")
_LONGEST_ENDING = 5
_SHORTEST_STEM = 2


class Paradigm(NamedTuple):
    kind: str  # Nm, Nn, Na, Ni, A or V: see `kinds`
    lemma_endings: tuple[str, ...]
    # The lexicon is asked for the same stem with each of these endings, to find the lemma.
    probe_endings: tuple[str, ...]
    # How many probes must lead to a lemma whose stem is another, as in `pas`, `psa`.
    probes_needed: int


class Analysis(NamedTuple):
    """One way to cut a form into a stem and an ending."""

    paradigm: Paradigm
    stem: str
    ending: str
    tags: tuple[str, ...]  # the likeliest first; a rare one starts with `RARE_MARK`

    @property
    def likeliest_tag(self) -> str:
        return self.tags[0].lstrip(RARE_MARK)


@lru_cache(RECENT_FORMS)
def analyses(form: str) -> tuple[Analysis, ...]:
    """Every cut that some paradigm allows, whether or not such a word exists."""
    return tuple(_cuts(form))


def _cuts(form: str) -> Iterator[Analysis]:
    uses_of_endings = _uses_of_endings()
    for stem_length in range(max(len(form) - _LONGEST_ENDING, _SHORTEST_STEM), len(form) + 1):
        stem, ending = form[:stem_length], form[stem_length:]
        for paradigm, tags in uses_of_endings.get(ending, ()):
            yield Analysis(paradigm, stem, ending, tags)
            if _changes_sounds(paradigm.kind, ending, tags[0]):
                for original_stem in _stems_before_change(stem, ending):
                    yield Analysis(paradigm, original_stem, ending, tags)
            if ending == "a" and paradigm.kind[0] == "N" and _INSERTED_A.search(stem):
                plural_genitives = tuple(tag for tag in tags if tag.endswith("pg"))
                yield Analysis(paradigm, stem[:-2] + stem[-1], ending, plural_genitives)


def _changes_sounds(kind: str, ending: str, tag: str) -> bool:
    if kind == "V":  # the imperfect (`viđah`), and the aorist in -e (`reče`)
        return tag.startswith("Vme") or (tag, ending) == ("Vma3s", "e")
    return (kind, ending) in _SOUND_CHANGING_NOUN_ENDINGS


def _stems_before_change(stem: str, ending: str) -> Iterator[str]:
    for changed, original in _CHANGED_SOUNDS.get(ending[:1], {}).items():
        if stem.endswith(changed):
            yield stem.removesuffix(changed) + original


@cache
def uninflected() -> dict[str, list[str]]:
    """The tags of each lemma in the lists of pronouns, prepositions and other small classes."""
    tags = defaultdict(list)
    for tag, *lemmas in data_rows("uninflected.txt"):
        for lemma in lemmas:
            tags[lemma].append(tag)
    return dict(tags)


@cache
def irregular() -> dict[str, tuple[str, str]]:
    """The lemma and tag of each form that no paradigm gives."""
    readings = {}
    for lemma, tag, *forms in data_rows("irregular.txt"):
        for form in forms:
            readings[form] = lemma, tag
    return readings


@cache
def misspelt() -> dict[str, str]:
    """The right lemma for each that the table misspells."""
    return {wrong: right for right, *spellings in data_rows("misspelt.txt") for wrong in spellings}


@cache
def _uses_of_endings() -> dict[str, list[tuple[Paradigm, tuple[str, ...]]]]:
    """For each ending, the paradigms that have it, with its tags in each."""
    uses = defaultdict(list)
    for first, *rest in data_rows("paradigms.txt"):
        if first == "=":
            kind, *lemma_endings = rest
        elif first == "find":
            probes_needed, *probe_endings = rest
            paradigm = Paradigm(
                kind, tuple(lemma_endings), tuple(probe_endings), int(probes_needed)
            )
        else:
            uses[first].append((paradigm, tuple(rest)))
    return dict(uses)


def data_rows(file_name: str) -> Iterator[list[str]]:
    text = (files("dmhr.annotate.lemmas") / "data" / file_name).read_text(encoding="utf-8")
    for line in text.splitlines():
        if line and not line.startswith("#"):
            yield ["" if cell == "-" else cell for cell in line.split()]
