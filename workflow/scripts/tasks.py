"""Score every model on word similarity and analogies."""

from dmhr.core.tables import write_table
from dmhr.evaluation.outside import flagged
from dmhr.evaluation.tasks import task_tables
from dmhr.questions.readers.tasks import read_analogies, read_word_pairs
from dmhr.runner.job import start
from dmhr.tokens.headwords.word_map import WordMap
from dmhr.tokens.vocabulary.words import Vocabulary

job = start(snakemake)
inputs, encoding = snakemake.input, job["encoding"]
files = zip(job["word_pairs"], inputs.word_pairs, strict=True)
word_pairs = {name: read_word_pairs(path, encoding) for name, path in files}
analogies = read_analogies(inputs.analogies, encoding) if inputs.analogies else None

vocabulary = Vocabulary.load(inputs.vocabulary)
word_map = WordMap(inputs.word_map)
tables = task_tables(
    inputs.models, inputs.tensor, vocabulary, word_map, word_pairs, analogies, job["seed"]
)
for name, table in tables.items():
    write_table(flagged(table, job["outside"]), snakemake.output[name])
