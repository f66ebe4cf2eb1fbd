"""Count every model's rhyming neighbours, and retrieve the synonyms of other dictionaries."""

from dmhr.core.tables import write_table
from dmhr.dictionary.inventory import read_synonyms
from dmhr.evaluation.neighbour_checks import neighbour_tables
from dmhr.evaluation.outside import flagged
from dmhr.evaluation.results import load_dictionary_pairs
from dmhr.runner.job import start
from dmhr.tokens.vocabulary.words import Vocabulary

settings = start(snakemake)
given = snakemake.input
files = zip(settings["synonyms"], given.synonyms, strict=True)
others = {name: read_synonyms(path, settings["encoding"]) for name, path in files}
vocabulary, listed = Vocabulary.load(given.vocabulary), load_dictionary_pairs(given.questions)
tables = neighbour_tables(given.models, vocabulary, listed, others, settings["seed"])
for name, table in tables.items():
    write_table(flagged(table, settings["outside"]), snakemake.output[name])
