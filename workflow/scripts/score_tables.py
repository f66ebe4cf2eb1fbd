"""Turn all models' answers into tables."""

from dmhr.core.tables import write_table
from dmhr.evaluation import results
from dmhr.evaluation.accuracy import accuracy_tables, polysemy_table, redraw_table
from dmhr.evaluation.claims import claim_table
from dmhr.evaluation.outside import flagged
from dmhr.evaluation.retrieval import retrieval_tables
from dmhr.runner.job import start

job = start(snakemake)
seed, resamples, outside = job["seed"], job["resamples"], job["outside"]
questions = results.load_questions(snakemake.input.questions)
synonyms = results.load_synonyms(snakemake.input.questions)
credits = results.load_credits(snakemake.input.answers, questions.index)
ahead = results.load_ranks(snakemake.input.answers, synonyms.index)
# The papers' findings are about models that know the corpus alone.
corpus_credits = credits.drop(columns=outside, errors="ignore")

tables = accuracy_tables(questions, credits, seed, resamples) | {
    "polysemy": polysemy_table(questions, credits, job["bins"], seed, resamples),
    "redraws": redraw_table(questions, credits),
    "claims": claim_table(questions, corpus_credits, seed, resamples),
    "skipped": results.skipped_table(snakemake.input.answers),
}
for name, table in tables.items():
    write_table(flagged(table, outside), snakemake.output[name])
for name, table in retrieval_tables(synonyms, ahead, seed, resamples).items():
    write_table(flagged(table, outside), snakemake.output[name], decimals=2)
