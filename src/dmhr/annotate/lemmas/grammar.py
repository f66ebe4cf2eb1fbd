"""The paradigms and word lists in `data/`."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

# What a stem's last sounds may have been before an ending that starts with this letter.
_CHANGED_SOUNDS = {
    "i": {"c": "k", "z": "g", "s": "h"},
    "e": {"č": "k", "ž": "g", "š": "h"},
    "a": {"đ": "d", "ć": "t", "š": "s", "ž": "z", "lj": "l", "nj": "n", "vlj": "v", "blj": "b"},
}
_LONGEST_ENDING = 5


class Paradigm(NamedTuple):
    kind: str  # Nm, Nn, Na, Ni, A or V
    lemma_endings: list[str]
    finders: list[str]
    needed: int  # finders that must lead to a lemma which has another stem


class Analysis(NamedTuple):
    """One way to cut a form into a stem and an ending."""

    paradigm: Paradigm
    stem: str
    ending: str
    tags: tuple[str, ...]  # a rare one starts with `?`


def _rows(name: str) -> Iterator[list[str]]:
    text = (files("dmhr.annotate.lemmas") / "data" / name).read_text(encoding="utf-8")
    for line in text.splitlines():
        if line and not line.startswith("#"):
            yield ["" if cell == "-" else cell for cell in line.split()]


@cache
def _endings() -> dict[str, list[tuple[Paradigm, tuple[str, ...]]]]:
    endings = defaultdict(list)
    for first, *rest in _rows("paradigms.txt"):
        if first == "=":
            kind, *lemma_endings = rest
        elif first == "find":
            paradigm = Paradigm(kind, lemma_endings, rest[1:], int(rest[0]))
        else:
            endings[first].append((paradigm, tuple(rest)))
    return dict(endings)


def analyses(form: str) -> Iterator[Analysis]:
    endings = _endings()
    for cut in range(max(len(form) - _LONGEST_ENDING, 2), len(form) + 1):
        stem, ending = form[:cut], form[cut:]
        for paradigm, tags in endings.get(ending, ()):
            yield Analysis(paradigm, stem, ending, tags)
            if _changes_sounds(paradigm.kind, ending, tags[0]):
                for new, old in _CHANGED_SOUNDS.get(ending[:1], {}).items():
                    if stem.endswith(new):
                        yield Analysis(paradigm, stem.removesuffix(new) + old, ending, tags)


def _changes_sounds(kind: str, ending: str, tag: str) -> bool:
    if kind == "V":
        return tag.startswith("Vme") or (tag, ending) == ("Vma3s", "e")
    return (kind, ending) in (("Nm", "i"), ("Nm", "ima"), ("Na", "i"))


@cache
def uninflected() -> dict[str, list[str]]:
    """Each listed lemma's tags."""
    tags = defaultdict(list)
    for tag, *lemmas in _rows("uninflected.txt"):
        for lemma in lemmas:
            tags[lemma].append(tag)
    return dict(tags)


@cache
def irregular() -> dict[str, tuple[str, str]]:
    """Each listed form's lemma and tag."""
    return {form: (lemma, tag) for lemma, tag, *forms in _rows("irregular.txt") for form in forms}
