"""What goes with what in the sample. Synonyms share all of it, which is the planted truth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from random import Random
from typing import NamedTuple, TypeVar

from dmhr.sample.lexicon import Synonyms, Word, common, topics

T = TypeVar("T")
# Each with the case that it takes.
PREPOSITIONS = (("u", "l"), ("na", "l"), ("iz", "g"), ("kraj", "g"), ("ispred", "g"), ("uz", "a"))


class Place(NamedTuple):
    preposition: str
    case: str
    noun: Synonyms


@dataclass
class Event:
    """A verb with the words that it selects."""

    verb: Synonyms
    subjects: list[Synonyms]
    objects: list[Synonyms]
    places: list[Place]
    adverbs: list[Word]


@dataclass
class Topic:
    name: str
    words: dict[str, list[Synonyms]]
    events: list[Event]
    adjectives: dict[Synonyms, list[Synonyms]]  # by noun


def zipf(rng: Random, items: Sequence[T], exponent: float = 1.0) -> T:
    return rng.choices(items, [rank**-exponent for rank in range(1, len(items) + 1)])[0]


def make_topics(rng: Random) -> list[Topic]:
    return [_topic(rng, name, words) for name, words in topics().items()]


def _topic(rng: Random, name: str, words: dict[str, list[Synonyms]]) -> Topic:
    # Dealing from a pack, not drawing, leaves no word unused.
    people, things, places, adjectives = (
        _pack(rng, words[kind]) for kind in ("people", "things", "places", "adjectives")
    )
    events = [
        Event(
            verb,
            subjects=[next(people), next(people)],
            objects=[next(things) for _ in range(3)] if kind == "transitive" else [],
            places=[_place(rng, next(places)) for _ in range(2)],
            adverbs=rng.sample(common()["adverbs"], 2),
        )
        for kind in ("transitive", "intransitive")
        for verb in words[kind]
    ]
    nouns = words["people"] + words["things"] + words["places"]
    adjectives_of = {noun: [next(adjectives), next(adjectives)] for noun in nouns}
    return Topic(name, words, events, adjectives_of)


def _place(rng: Random, noun: Synonyms) -> Place:
    preposition, case = rng.choice(PREPOSITIONS)
    return Place(preposition, case, noun)


def _pack(rng: Random, items: list[Synonyms]) -> Iterator[Synonyms]:
    return cycle(rng.sample(items, len(items)))
