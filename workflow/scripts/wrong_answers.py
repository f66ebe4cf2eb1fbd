"""Analyse the wrong answers on the mixed questions."""

from pathlib import Path

import pandas as pd

from dmhr.core.storage import skip_reason
from dmhr.core.tables import write_table
from dmhr.evaluation import wrong_answers
from dmhr.evaluation.outside import flagged
from dmhr.evaluation.results import load_credits, load_questions
from dmhr.questions.columns import select
from dmhr.runner.job import start
from dmhr.tensor.tensor import Tensor
from dmhr.tokens.vocabulary.words import Vocabulary

job = start(snakemake)
inputs, output = snakemake.input, snakemake.output
questions = select(load_questions(inputs.questions), "mixed")
credits = load_credits(inputs.answers, questions.index)
tensor = None if skip_reason(inputs.tensor) else Tensor.load(inputs.tensor)
vocabulary = Vocabulary.load(inputs.vocabulary)
forms = pd.read_parquet(inputs.forms)
causes = wrong_answers.tag_causes(questions, vocabulary, forms, tensor)
answers = {
    folder.name: pd.read_parquet(folder / "questions.parquet").loc[questions.index]
    for folder in map(Path, inputs.answers)
    if folder.name in credits
}

tables = {
    "error_causes": wrong_answers.cause_table(questions, credits, causes),
    "error_examples": wrong_answers.example_table(questions, answers, causes, job["seed"]),
    "disagreement": wrong_answers.disagreement_table(questions, credits),
}
for name, table in tables.items():
    write_table(flagged(table, job["outside"]), output[name])
