"""Score the trials on the dev questions."""

from dmhr.core.tables import write_table
from dmhr.evaluation import results
from dmhr.evaluation.outside import flagged
from dmhr.evaluation.tuning import tuning_table
from dmhr.runner.job import start

job = start(snakemake)
questions = results.load_questions(snakemake.input.questions)
synonyms = results.load_synonyms(snakemake.input.questions)
credits = results.load_credits(snakemake.input.answers, questions.index)
ahead = results.load_ranks(snakemake.input.answers, synonyms.index)
table = tuning_table(job["trials"], questions, credits, synonyms, ahead)
write_table(flagged(table, job["outside"]), snakemake.output[0], decimals=2)
