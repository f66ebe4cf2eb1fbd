"""Reading the Open English Wordnet's source files, which are in YAML."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from dmhr.thesaurus.english.wordnet import (
    HYPERNYM_RELATIONS,
    OTHER_RELATIONS,
    EnglishSynset,
    EnglishWordnet,
    assigned_ili,
    tag_of_letter,
)

_ID_PREFIX = "oewn-"  # as its makers' WN-LMF release has it
_ENTRIES = "entries-"  # the other files hold synsets


class _Sense(NamedTuple):
    lemma: str
    rank: int
    synset: str
    related: list[str]  # ids of other senses


def read_sources(paths: list[Path]) -> EnglishWordnet:
    senses: dict[str, _Sense] = {}
    for path in paths:
        if path.name.startswith(_ENTRIES):
            senses.update(_senses_in(path))
    ranks = {(sense.lemma, sense.synset): sense.rank for sense in senses.values()}
    related_by_senses: dict[str, list[str]] = defaultdict(list)
    for sense in senses.values():
        others = [senses[other].synset for other in sense.related if other in senses]
        related_by_senses[sense.synset] += others

    synsets = []
    for path in sorted(path for path in paths if not path.name.startswith(_ENTRIES)):
        for name, stated in _load(path).items():
            related = _targets(stated, OTHER_RELATIONS) + related_by_senses[name]
            hypernyms = _targets(stated, HYPERNYM_RELATIONS)
            synset = EnglishSynset(
                id=_ID_PREFIX + name,
                ili=assigned_ili(stated.get("ili", "")),
                pos=tag_of_letter(stated["partOfSpeech"]),
                field=path.stem,
                members=stated["members"],
                ranks=[ranks.get((member, name), 0) for member in stated["members"]],
                gloss="; ".join(stated["definition"]),
                examples=len(stated.get("example", [])),
                is_instance="instance_hypernym" in stated,
                hypernyms=[_ID_PREFIX + other for other in hypernyms],
                related=[_ID_PREFIX + other for other in dict.fromkeys(related)],
            )
            synsets.append(synset)
    return EnglishWordnet.of(synsets)


def _load(path: Path) -> dict[str, Any]:
    """The base loader keeps every value a string, so the lemmas `no` and `1` stay words."""
    return yaml.load(path.read_bytes(), yaml.CBaseLoader)


def _senses_in(path: Path) -> Iterator[tuple[str, _Sense]]:
    for lemma, entries in _load(path).items():
        for entry in entries.values():
            for rank, stated in enumerate(entry["sense"]):
                related = _targets(stated, OTHER_RELATIONS)
                yield stated["id"], _Sense(lemma, rank, stated["synset"], related)


def _targets(stated: dict[str, Any], relations: tuple[str, ...]) -> list[str]:
    return [target for relation in relations for target in stated.get(relation, [])]
