"""The sample's words, read from model-written lists and inflected by paradigm."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

_PARADIGM_OF = {
    "people": "person",
    "things": "thing",
    "places": "thing",
    "adjectives": "adjective",
    "transitive": "verb",
    "intransitive": "verb",
    "modals": "verb",
    "reporting": "verb",
}
_UNINFLECTED = {"men": "Npmsn", "women": "Npfsn", "surnames": "Npmsn", "adverbs": "Rgp"}
_SOFT = tuple("čćđšžj")
_SIBILANTS = {"k": "c", "g": "z", "h": "s"}


@dataclass(frozen=True, eq=False)
class Word:
    lemma: str
    forms: dict[str, str]  # MSD -> form

    @property
    def pos(self) -> str:
        return next(iter(self.forms))[0]


Synonyms = tuple[Word, ...]


class _Paradigm(NamedTuple):
    word_class: str
    lemma_ending: str
    endings: dict[str, str]  # by MSD; `*` stands for the lemma itself


def data_lines(name: str) -> list[str]:
    text = files("dmhr.sample").joinpath("data", name).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


@cache
def topics() -> dict[str, dict[str, list[Synonyms]]]:
    """Topic -> class of word -> its sets of synonyms, most of them of one word."""
    by_name: dict[str, dict[str, list[Synonyms]]] = {}
    for line in data_lines("words.txt"):
        if line.startswith("["):
            topic = by_name[line.strip("[]")] = {}
        else:
            kind, *entries = line.split()
            topic[kind] = [_synonyms(entry, kind) for entry in entries]
    return by_name


def _synonyms(entry: str, kind: str) -> Synonyms:
    return tuple(inflect(word, kind) for word in entry.split("/"))


@cache
def common() -> dict[str, list[Word]]:
    """The words that all topics share, by class."""
    lists = {kind: entries for kind, *entries in map(str.split, data_lines("common.txt"))}
    stems, suffixes = lists.pop("stems"), lists.pop("suffixes")
    lists["surnames"] = [stem + suffix for suffix in suffixes for stem in stems]
    return {kind: [inflect(entry, kind) for entry in entries] for kind, entries in lists.items()}


def inflect(entry: str, kind: str) -> Word:
    """An entry is a lemma, and after a colon its irregular stem, or a verb's irregular present."""
    lemma, _, irregular = entry.partition(":")
    if kind not in _PARADIGM_OF:
        return Word(lemma, {_UNINFLECTED[kind]: lemma})
    word_class = _PARADIGM_OF[kind]
    irregular_stem = "" if word_class == "verb" else irregular
    paradigm = _paradigm(word_class, lemma, has_irregular_stem=bool(irregular_stem))
    stem = irregular_stem or lemma.removesuffix(paradigm.lemma_ending)
    forms = {
        tag: lemma if ending == "*" else _join(stem, ending, tag)
        for tag, ending in paradigm.endings.items()
    }
    if irregular and word_class == "verb":
        forms["Vmr3s"] = irregular
    return Word(lemma, forms)


def _paradigm(word_class: str, lemma: str, has_irregular_stem: bool) -> _Paradigm:
    for paradigm in _paradigms():
        # With an irregular stem, the last letters are no ending: "čavao" is no neuter.
        if has_irregular_stem and paradigm.lemma_ending:
            continue
        if paradigm.word_class == word_class and lemma.endswith(paradigm.lemma_ending):
            return paradigm
    raise ValueError(f"no paradigm fits {lemma}")


def _join(stem: str, ending: str, tag: str) -> str:
    if tag == "Ncfsl" and stem[-1] in _SIBILANTS and stem[-2] not in "cčtz":
        stem = stem[:-1] + _SIBILANTS[stem[-1]]
    if tag[0] == "A" and stem.endswith(_SOFT) and ending in ("o", "og", "om"):
        ending = "e" + ending[1:]
    return stem + ending


@cache
def _paradigms() -> list[_Paradigm]:
    paradigms = []
    for line in data_lines("paradigms.tsv"):
        word_class, lemma_ending, cells = line.split("\t")
        endings = dict(cell.split("=") for cell in cells.split())
        paradigms.append(_Paradigm(word_class, lemma_ending, endings))
    return paradigms
