"""Write the question sets and their counts."""

from dmhr.core.tables import write_table
from dmhr.questions.files import write_questions
from dmhr.runner.job import start
from dmhr.tokens.vocabulary.words import Vocabulary

job = start(snakemake)
paths = dict(snakemake.input.items())
vocabulary = Vocabulary.load(paths.pop("vocabulary"))
counts = write_questions(
    snakemake.output.folder, vocabulary, paths, job["questions"], job["dictionary"], job["seed"]
)
write_table(counts, snakemake.output.table)
