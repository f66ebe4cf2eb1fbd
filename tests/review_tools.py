"""A review of any dictionary file, on a stand-in for a run that has only a few headwords."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pyarrow as pa
import wn
import wn.lmf
import wn.validate
from toys import vocabulary_of

from dmhr.api.review import Review
from dmhr.dictionary.model import Entry
from dmhr.dictionary.synonyms import read_dictionary
from dmhr.thesaurus.stored import write_thesaurus
from dmhr.tokens.headwords.mapping import write_word_map
from dmhr.tokens.headwords.word_map import WordMap

ILI_MAP = "i1\t00000001-n\ni2\t00000002-n\ni3\t00000003-n\ni4\t00000004-s\ni5\t00000005-v\n"
# Each headword, with the papers' word for it and its count.
TOKENS = {
    "kuća_N": ("kuća_N", 9),
    "mozak_N": ("mozak_N", 5),
    "um_N": ("um_N", 5),
    "kamatni_A": ("kamatan_A", 5),
    "cijel_A": ("cijel_A", 7),
    "čitav_A": ("čitav_A", 5),
    "centralni_A": ("centralan_A", 5),
    "desiti se_V": ("desiti_V", 9),
    "desiti_V": ("desiti_V", 1),
    "dogoditi se_V": ("dogoditi_V", 9),
    "Most_N": ("most_N", 9),
    "most_N": ("most_N", 1),
}


def headwords_and_map(folder):
    rows = [
        {"word": word, "headword": headword}
        for headword, (word, count) in TOKENS.items()
        for _ in range(count)
    ]
    coded = pa.dictionary(pa.int32(), pa.string())
    schema = pa.schema({"word": coded, "headword": coded})
    tokens = pa.Table.from_pylist(rows, schema)
    write_word_map([tokens.append_column("count", [[1] * len(rows)])], folder / "word_map")
    counts = {headword: count for headword, (_word, count) in TOKENS.items()}
    return vocabulary_of(counts), WordMap(folder / "word_map")


def review_of(source, folder, ili_map="ili.tab"):
    dictionary = read_dictionary(source)
    tables = {"entries": pd.DataFrame(dictionary.entries, columns=list(Entry._fields))}
    facts = {"model": "", "header": dictionary.header}
    write_thesaurus(folder / "thesaurus", tables, [], np.zeros(0), facts, dictionary.source)
    (folder / "ili.tab").write_text(ILI_MAP)
    headwords, word_map = headwords_and_map(folder)
    settings = {"wordnet": {"ili_map": ili_map}}
    run = SimpleNamespace(
        project=folder,
        folder=folder / "results/run",
        headwords=headwords,
        word_map=word_map,
        files=SimpleNamespace(artefact=folder.joinpath, description={"settings": settings}),
        recorded=SimpleNamespace(inputs=[], searched=[]),
    )
    return Review(run, None, None)  # without a resolver, words are typed with their tags


def loaded(file):
    return wn.lmf.load(file, progress_handler=None)


def complaints(file):
    """The codes of what `wn`'s validator finds in the first lexicon."""
    report = wn.validate.validate(loaded(file)["lexicons"][0], progress_handler=None)
    return {code for code, check in report.items() if check["items"]}


def in_wn(folder, *files):
    """`wn`, with a database of these files alone."""
    (folder / "wn").mkdir()
    wn.config.data_directory = folder / "wn"
    for file in files:
        wn.add(file, progress_handler=None)
    return wn


def lmf(*lexicons):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE LexicalResource SYSTEM '
        '"http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n'
        '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n'
        f"{''.join(lexicons)}</LexicalResource>\n"
    )


def lexicon(name, body, language="hr", tag="Lexicon", version="2"):
    attributes = f'id="{name}" label="{name}" language="{language}" version="{version}"'
    return f'<{tag} {attributes} email="" license="CC0">\n{body}\n</{tag}>\n'


def word(text, synset, pos="n"):
    return (
        f'<LexicalEntry id="w-{text}"><Lemma writtenForm="{text}" partOfSpeech="{pos}"/>'
        f'<Sense id="w-{text}-1" synset="{synset}"/></LexicalEntry>\n'
    )
