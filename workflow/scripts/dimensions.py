"""Score each decomposition at several numbers of dimensions."""

from dmhr.core.tables import write_table
from dmhr.evaluation.dimensions import dimension_table
from dmhr.evaluation.results import load_questions
from dmhr.runner.job import start
from dmhr.tokens.headwords.word_map import WordMap
from dmhr.tokens.vocabulary.words import Vocabulary

job = start(snakemake)
table = dimension_table(
    vocabulary=Vocabulary.load(snakemake.input.vocabulary),
    word_map=WordMap(snakemake.input.word_map),
    questions=load_questions(snakemake.input.questions),
    **job,
)
write_table(table, snakemake.output[0])
