"""Write the question sets and their counts."""

from dmhr.job import start
from dmhr.questions.files import write_questions
from dmhr.tables import write_table
from dmhr.vocabulary.words import Vocabulary

settings = start(snakemake)
paths = dict(snakemake.input.items())
vocabulary = Vocabulary.load(paths.pop("vocabulary"))
counts = write_questions(
    snakemake.output.folder, vocabulary, paths, settings["dictionary"], settings["questions"]
)
write_table(counts, snakemake.output.table)
