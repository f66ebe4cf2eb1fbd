"""Write every input of the synthetic `sample` experiment."""

import json
from pathlib import Path
from random import Random

from dmhr.core.files import StrPath, write_text
from dmhr.sample import answers
from dmhr.sample.documents import make_documents
from dmhr.sample.lexicon import common
from dmhr.sample.sentences import FUNCTION_WORDS, SentenceWriter, as_conll
from dmhr.sample.world import Topic, make_topics

TRAINING_SENTENCES = 400
TEST_SENTENCES = 100


def write_sample(folder: StrPath, seed: int, documents: int = 620) -> None:
    """The same seed gives the same files. Only the corpus depends on `documents`."""

    def rng(purpose: str) -> Random:
        return Random(f"{seed} {purpose}")

    topics = make_topics(rng("topics"))
    corpus = make_documents(rng("corpus"), topics, documents)
    contents = {
        "corpus.jsonl": "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in corpus),
        "treebank.conll": _treebank(rng("training"), topics, TRAINING_SENTENCES),
        "test.conll": _treebank(rng("test"), topics, TEST_SENTENCES),
        "lexicon.txt": _lexicon(topics),
        "senses.tsv": answers.sense_table(topics),
        "word_pairs.tsv": answers.word_pairs(rng("pairs"), topics),
        "analogies.txt": answers.analogies(topics),
    }
    for name, text in contents.items():
        write_text(Path(folder, name), text)


def _treebank(rng: Random, topics: list[Topic], sentences: int) -> str:
    surnames = common()["surnames"]
    writers = [
        SentenceWriter(rng, rng.choice(topics), rng.choice(surnames)) for _ in range(sentences)
    ]
    trees = [writer.sentence(rng.choice(writer.topic.events)) for writer in writers]
    return "".join(map(as_conll, trees))


def _lexicon(topics: list[Topic]) -> str:
    """Every form of every word, with its lemma and tag."""
    words = [word for entries in common().values() for word in entries]
    for topic in topics:
        for entries in topic.words.values():
            words += [word for synonyms in entries for word in synonyms]
    rows = {(form, word.lemma, tag) for word in words for tag, form in word.forms.items()}
    rows |= {(form, lemma, tag) for form, (lemma, tag) in FUNCTION_WORDS.items()}
    return "".join("\t".join(row) + "\n" for row in sorted(rows))
