"""The planted truth, written as a dictionary, word pairs and analogies."""

from collections import Counter
from itertools import permutations
from random import Random

from dmhr.sample.world import Topic

_DESCRIPTIONS = {
    "people": "osoba iz područja",
    "things": "pojam iz područja",
    "places": "mjesto iz područja",
    "adjectives": "svojstvo iz područja",
    "transitive": "prijelazna radnja iz područja",
    "intransitive": "neprijelazna radnja iz područja",
}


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
                    rows.append((word.lemma, word.pos, senses[word.lemma, word.pos], gloss))
    return _table([("lemma", "pos", "sense", "gloss"), *sorted(rows)])


def word_pairs(rng: Random, topics: list[Topic]) -> str:
    """Synonyms score 10, things of one topic 5, and a thing and another topic's place 0."""
    rows = []
    for topic, other in zip(topics, topics[1:] + topics[:1], strict=True):
        things = topic.words["things"]
        rows += [(s[0].lemma, s[1].lemma, 10) for s in things if len(s) > 1][:3]
        chosen = [synonyms[0].lemma for synonyms in rng.sample(things, 9)]
        rows += [(chosen[i], chosen[i + 1], 5) for i in (0, 2, 4)]
        places = rng.sample(other.words["places"], 3)
        rows += [(thing, s[0].lemma, 0) for thing, s in zip(chosen[6:], places, strict=True)]
    return _table([("first", "second", "score"), *rows])


def analogies(topics: list[Topic]) -> str:
    sections = {
        "man-woman": [(t.words["people"][0], t.words["people"][1]) for t in topics],
        "worker-workplace": [(t.words["people"][0], t.words["places"][0]) for t in topics],
    }
    lines = []
    for name, pairs in sections.items():
        lines.append(f": {name}")
        lines += [" ".join(s[0].lemma for s in (*a, *b)) for a, b in permutations(pairs, 2)]
    return "\n".join(lines) + "\n"


def _table(rows: list[tuple]) -> str:
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)
