"""Score every model on word similarity and analogies."""

from dmhr.core.tables import write_table
from dmhr.evaluation.outside import flagged
from dmhr.evaluation.tasks import task_tables
from dmhr.questions.readers.tasks import read_analogies, read_word_pairs
from dmhr.runner.job import start
from dmhr.tokens.vocabulary.words import Vocabulary

settings = start(snakemake)
given, encoding = snakemake.input, settings["encoding"]
files = zip(settings["word_pairs"], given.word_pairs, strict=True)
word_pairs = {name: read_word_pairs(path, encoding) for name, path in files}
analogies = read_analogies(given.analogies, encoding) if given.analogies else None

vocabulary = Vocabulary.load(given.vocabulary)
tables = task_tables(
    given.models, given.tensor, vocabulary, word_pairs, analogies, settings["seed"]
)
for name, table in tables.items():
    write_table(flagged(table, settings["outside"]), snakemake.output[name])
