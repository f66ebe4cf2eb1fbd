"""The sample's corpus: topical documents, and noise for every filter."""

from collections.abc import Iterator
from functools import partial
from random import Random

from dmhr.sample.lexicon import Word, common, data_lines
from dmhr.sample.sentences import SentenceWriter, as_text
from dmhr.sample.world import Topic, zipf

_NO_DIACRITICS = str.maketrans("čćđšžČĆĐŠŽ", "ccdszCCDSZ")
_SENTENCE_NOISE = ("short", "symbols", "undiacritised", "english", "slovene")
# Of every so many documents, the first few get a bad sentence, one of each kind.
_BAD_SENTENCES_EVERY = 50
_BAD_DOCUMENTS_EVERY = 100
_EVENTS_PER_DOCUMENT = 3
_MAIN_EVENT_SHARE = 0.8


def make_documents(rng: Random, topics: list[Topic], count: int) -> Iterator[dict[str, str]]:
    """`count` Croatian documents, some with a bad sentence, and bad documents among them."""
    noise: dict[str, list[str]] = {}
    for line in data_lines("noise.tsv"):
        kind, sentence = line.split("\t")
        noise.setdefault(kind, []).append(sentence)

    surnames = common()["surnames"]
    for number in range(count):
        topic = topics[number % len(topics)]
        paragraphs = _paragraphs(rng, topic, surnames[number % len(surnames)])
        place = number % _BAD_SENTENCES_EVERY
        if place < len(_SENTENCE_NOISE):
            paragraphs[-1] += " " + rng.choice(noise[_SENTENCE_NOISE[place]])
        yield _document(f"{number}", f"www.example.com/{topic.name}", paragraphs)
        if number % _BAD_DOCUMENTS_EVERY == 0:
            yield from _bad_documents(rng, topic, number, noise["serbian"])


def _bad_documents(
    rng: Random, topic: Topic, number: int, serbian: list[str]
) -> Iterator[dict[str, str]]:
    ordinary = partial(_paragraphs, rng, topic, rng.choice(common()["surnames"]))
    site = "www.example.net/razno"
    yield _document(f"{number}-forum", "forum.example.org/tema", ordinary())
    yield _document(f"{number}-blog", "blog.example.org/zapis", ordinary())
    yield _document(f"{number}-short", site, ["Stranica je još u izradi."])
    stripped = [text.translate(_NO_DIACRITICS) for text in ordinary()]
    yield _document(f"{number}-undiacritised", site, stripped)
    keywords = [words[0].lemma for words in topic.words["things"]] + ["čaša", "žlica", "šešir"]
    yield _document(f"{number}-keywords", site, [" ".join(rng.choices(keywords, k=120))])
    yield _document(f"{number}-serbian", site, [*ordinary(), " ".join(serbian)])


def _paragraphs(rng: Random, topic: Topic, surname: Word) -> list[str]:
    """A document keeps to a few of its topic's events, and a paragraph mostly to one."""
    writer = SentenceWriter(rng, topic, surname)
    events = [zipf(rng, topic.events, exponent=0.6) for _ in range(_EVENTS_PER_DOCUMENT)]
    paragraphs = []
    for _ in range(rng.randint(4, 6)):
        main = rng.choice(events)
        sentences = rng.randint(3, 5)
        about = [
            main if rng.random() < _MAIN_EVENT_SHARE else rng.choice(events)
            for _ in range(sentences)
        ]
        paragraphs.append(" ".join(as_text(writer.sentence(event)) for event in about))
    return paragraphs


def _document(name: str, site: str, paragraphs: list[str]) -> dict[str, str]:
    url = f"https://{site.translate(_NO_DIACRITICS)}/{name.partition('-')[0]}"
    return {"id": f"synthetic-{name}", "url": url, "text": "\n".join(paragraphs)}
