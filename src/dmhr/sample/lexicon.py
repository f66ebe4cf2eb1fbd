"""The sample's words, read from model-written lists and inflected by paradigm."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

_PARADIGM_OF = {
    **{"people": "person", "things": "thing", "places": "thing", "adjectives": "adjective"},
    **dict.fromkeys(("transitive", "intransitive", "modals", "reporting"), "verb"),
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


def data_lines(name: str) -> list[str]:
    text = files("dmhr.sample").joinpath("data", name).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


@cache
def topics() -> dict[str, dict[str, list[Synonyms]]]:
    """Topic -> class of word -> its sets of synonyms, most of them of one word."""
    found: dict[str, dict[str, list[Synonyms]]] = {}
    for line in data_lines("words.txt"):
        if line.startswith("["):
            topic = found[line.strip("[]")] = {}
        else:
            kind, *entries = line.split()
            topic[kind] = [tuple(inflect(w, kind) for w in entry.split("/")) for entry in entries]
    return found


@cache
def common() -> dict[str, list[Word]]:
    lists = {kind: entries for kind, *entries in map(str.split, data_lines("common.txt"))}
    stems, suffixes = lists.pop("stems"), lists.pop("suffixes")
    lists["surnames"] = [stem + suffix for suffix in suffixes for stem in stems]
    return {kind: [inflect(entry, kind) for entry in entries] for kind, entries in lists.items()}


def inflect(entry: str, kind: str) -> Word:
    lemma, _, irregular = entry.partition(":")
    if kind not in _PARADIGM_OF:
        return Word(lemma, {_UNINFLECTED[kind]: lemma})
    paradigm = _PARADIGM_OF[kind]
    # With a stem of its own, "čavao" is no neuter.
    ending, cells = next(
        (ending, cells)
        for name, ending, cells in _paradigms()
        if name == paradigm
        and lemma.endswith(ending)
        and (name == "verb" or not (irregular and ending))
    )
    stem = irregular if irregular and paradigm != "verb" else lemma.removesuffix(ending)
    forms = {tag: lemma if end == "*" else _join(stem, end, tag) for tag, end in cells.items()}
    if irregular and paradigm == "verb":
        forms["Vmr3s"] = irregular
    return Word(lemma, forms)


def _join(stem: str, ending: str, tag: str) -> str:
    if tag == "Ncfsl" and stem[-1] in _SIBILANTS and stem[-2] not in "cčtz":
        stem = stem[:-1] + _SIBILANTS[stem[-1]]
    if tag[0] == "A" and stem.endswith(_SOFT) and ending in ("o", "og", "om"):
        ending = "e" + ending[1:]
    return stem + ending


@cache
def _paradigms() -> list[tuple[str, str, dict[str, str]]]:
    rows = (line.split("\t") for line in data_lines("paradigms.tsv"))
    return [
        (name, ending, dict(cell.split("=") for cell in cells.split()))
        for name, ending, cells in rows
    ]
