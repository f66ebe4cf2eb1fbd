"""Count every model's rhyming neighbours, and retrieve the synonyms of other dictionaries."""

from dmhr.core.tables import write_table
from dmhr.dictionary.inventory import read_synonyms
from dmhr.evaluation.neighbour_checks import neighbour_tables
from dmhr.evaluation.outside import flagged
from dmhr.evaluation.results import load_dictionary_pairs
from dmhr.runner.job import start
from dmhr.tokens.headwords.word_map import WordMap
from dmhr.tokens.vocabulary.words import Vocabulary

job = start(snakemake)
inputs = snakemake.input
files = zip(job["synonyms"], inputs.synonyms, strict=True)
others = {name: read_synonyms(path, job["encoding"]) for name, path in files}
vocabulary = Vocabulary.load(inputs.vocabulary)
listed = load_dictionary_pairs(inputs.questions)
word_map = WordMap(inputs.word_map)
tables = neighbour_tables(inputs.models, vocabulary, word_map, listed, others, job["seed"])
for name, table in tables.items():
    write_table(flagged(table, job["outside"]), snakemake.output[name])
