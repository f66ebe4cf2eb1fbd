"""Let one model answer the questions."""

from dmhr.core.storage import skippable
from dmhr.evaluation.results import write_answers
from dmhr.models.model import Model
from dmhr.runner.job import start
from dmhr.tokens.vocabulary.words import Vocabulary

start(snakemake)
with skippable(snakemake.output[0]):
    model = Model.load(snakemake.input.model)
    vocabulary = Vocabulary.load(snakemake.input.vocabulary)
    write_answers(snakemake.output[0], model, snakemake.input.questions, vocabulary)
