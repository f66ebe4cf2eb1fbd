"""Build the thesaurus from the best model."""

from functools import partial
from pathlib import Path

from dmhr.core.storage import available, skippable
from dmhr.dictionary.synonyms import read_dictionary
from dmhr.errors import Unavailable
from dmhr.evaluation.results import load_halves
from dmhr.models.columns import among_in_column
from dmhr.models.model import Model
from dmhr.models.preference import best_built
from dmhr.runner.job import start
from dmhr.thesaurus.build import ThesaurusBuilder, common_words
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.tokens.headwords.word_map import WordMap
from dmhr.tokens.vocabulary.words import Vocabulary

job = start(snakemake)
inputs = snakemake.input
folders = {Path(path).name: Path(path) for path in inputs.models}
vocabulary, word_map = Vocabulary.load(inputs.vocabulary), WordMap(inputs.word_map)
entries, header, source, halves = [], "", None, {}
if inputs.dictionary:
    reading = job["dictionary"]
    dictionary = read_dictionary(inputs.dictionary, reading.format, reading.encoding)
    entries, header, source = dictionary.entries, dictionary.header, dictionary.source
    halves = load_halves(inputs.questions, word_map)


def load_model(folder, words):
    return among_in_column(Model.load(folder), words, vocabulary, word_map)


with skippable(snakemake.output[0]):
    name = best_built(list(job["members"]), folders.__getitem__)
    if not name:
        raise Unavailable("no model of meaning was built")
    members = [folders[member] for member in job["members"][name]]
    model = load_model(folders[name], common_words(vocabulary)[: job["thesaurus"].words])
    builder = ThesaurusBuilder(
        model,
        available(members, partial(load_model, words=model.words)) if members else {},
        job["encoders"],
        vocabulary,
        inputs.tokens,
        KnownSynsets(entries, vocabulary, word_map),
        halves,
        job["thesaurus"],
        job["seed"],
    )
    builder.write(snakemake.output[0], {"model": name, "header": header}, source)
