"""Turn all models' answers into tables."""

from dmhr.core.tables import write_table
from dmhr.evaluation import results
from dmhr.evaluation.accuracy import accuracy_tables, polysemy_table, redraw_table
from dmhr.evaluation.claims import claim_table
from dmhr.evaluation.outside import flagged
from dmhr.evaluation.retrieval import retrieval_tables
from dmhr.runner.job import start

settings = start(snakemake)
statistics, answers = (settings["seed"], settings["resamples"]), snakemake.input.answers
outside = settings["outside"]
questions = results.load_questions(snakemake.input.questions)
synonyms = results.load_synonyms(snakemake.input.questions)
credits = results.load_credits(answers, questions.index)

tables = {
    **accuracy_tables(questions, credits, *statistics),
    **retrieval_tables(synonyms, results.load_ranks(answers, synonyms.index), *statistics),
    "polysemy": polysemy_table(questions, credits, settings["bins"], *statistics),
    "redraws": redraw_table(questions, credits),
    "claims": claim_table(questions, credits.drop(columns=outside, errors="ignore"), *statistics),
    "skipped": results.skipped_table(answers),
}
for name, table in tables.items():
    write_table(
        flagged(table, outside), snakemake.output[name], 2 if name.startswith("retrieval") else 1
    )
