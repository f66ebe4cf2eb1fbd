"""Let one model answer the questions."""

from dmhr.core.storage import skippable
from dmhr.evaluation.results import write_answers
from dmhr.models.columns import in_column
from dmhr.models.model import Model
from dmhr.runner.job import start
from dmhr.tokens.headwords.word_map import WordMap
from dmhr.tokens.vocabulary.words import Vocabulary

start(snakemake)
with skippable(snakemake.output[0]):
    vocabulary = Vocabulary.load(snakemake.input.vocabulary)
    word_map = WordMap(snakemake.input.word_map) if snakemake.input.word_map else None
    model = in_column(Model.load(snakemake.input.model), vocabulary, word_map)
    write_answers(snakemake.output[0], model, snakemake.input.questions, vocabulary)
