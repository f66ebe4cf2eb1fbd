"""The planted truth, written as a dictionary, word pairs and analogies."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from random import Random
from typing import NamedTuple

from dmhr.sample.lexicon import Synonyms
from dmhr.sample.world import Topic

_DESCRIPTIONS = {
    "people": "osoba iz područja",
    "things": "pojam iz područja",
    "places": "mjesto iz područja",
    "adjectives": "svojstvo iz područja",
    "transitive": "prijelazna radnja iz područja",
    "intransitive": "neprijelazna radnja iz područja",
}


_SYNONYMS_SCORE, _RELATED_SCORE, _UNRELATED_SCORE = 10, 5, 0
_PAIRS = 3  # of each score, from each topic


class _SenseRow(NamedTuple):
    lemma: str
    pos: str
    sense: int
    gloss: str


class _PairRow(NamedTuple):
    first: str
    second: str
    score: int


def sense_table(topics: list[Topic]) -> str:
    senses: Counter[tuple[str, str]] = Counter()
    rows = []
    for topic in topics:
        for kind, entries in topic.words.items():
            for synonyms in entries:
                for word in synonyms:
                    senses[word.lemma, word.pos] += 1
                    gloss = f"{_DESCRIPTIONS[kind]} koje se zove {topic.name}"
                    if others := [other.lemma for other in synonyms if other is not word]:
                        gloss += "; " + ", ".join(others)
                    rows.append(
                        _SenseRow(word.lemma, word.pos, senses[word.lemma, word.pos], gloss)
                    )
    return _table(_SenseRow._fields, sorted(rows))


def word_pairs(rng: Random, topics: list[Topic]) -> str:
    """Pairs of synonyms, of things of one topic, and of a thing and the next topic's place."""
    rows = []
    for topic, next_topic in zip(topics, topics[1:] + topics[:1], strict=True):
        things = topic.words["things"]
        with_synonyms = [synonyms for synonyms in things if len(synonyms) > 1]
        for synonyms in with_synonyms[:_PAIRS]:
            rows.append(_PairRow(synonyms[0].lemma, synonyms[1].lemma, _SYNONYMS_SCORE))
        drawn_things = iter(_lemmas(rng.sample(things, 3 * _PAIRS)))
        for _ in range(_PAIRS):
            rows.append(_PairRow(next(drawn_things), next(drawn_things), _RELATED_SCORE))
        for place in _lemmas(rng.sample(next_topic.words["places"], _PAIRS)):
            rows.append(_PairRow(next(drawn_things), place, _UNRELATED_SCORE))
    return _table(_PairRow._fields, rows)


def analogies(topics: list[Topic]) -> str:
    """A topic's first two people are a man and a woman, who work in its first place."""
    sections: dict[str, list[str]] = {"man-woman": [], "worker-workplace": []}
    for topic in topics:
        man, woman = _lemmas(topic.words["people"][:2])
        workplace = _lemmas(topic.words["places"])[0]
        sections["man-woman"].append(f"{man} {woman}")
        sections["worker-workplace"].append(f"{man} {workplace}")
    lines = []
    for name, pairs in sections.items():
        lines.append(f": {name}")
        lines += [f"{first} {second}" for first, second in permutations(pairs, 2)]
    return "\n".join(lines) + "\n"


def _lemmas(entries: list[Synonyms]) -> list[str]:
    """The first of each set of synonyms."""
    return [synonyms[0].lemma for synonyms in entries]


def _table(header: tuple[str, ...], rows: Sequence[tuple]) -> str:
    return "".join("\t".join(map(str, row)) + "\n" for row in [header, *rows])
