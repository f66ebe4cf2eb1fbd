"""Score the thesaurus and its baselines."""

from pathlib import Path

import pandas as pd

from dmhr.core.storage import skip_reason
from dmhr.core.tables import write_table
from dmhr.evaluation.outside import flagged
from dmhr.evaluation.results import load_halves
from dmhr.models.columns import among_in_column
from dmhr.models.model import Model
from dmhr.runner.job import start
from dmhr.thesaurus import scoring
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.linking.stored import SCORE_TABLES, Links
from dmhr.thesaurus.stored import Thesaurus
from dmhr.tokens.headwords.word_map import WordMap
from dmhr.tokens.vocabulary.words import Vocabulary

job = start(snakemake)
inputs = snakemake.input
outside = job["outside"]
tables = {"candidates": scoring.precision_table({}), "attachment": scoring.attachment_table({})}
if not skip_reason(inputs.thesaurus):
    thesaurus = Thesaurus.load(inputs.thesaurus)
    vocabulary = Vocabulary.load(inputs.vocabulary)
    word_map = WordMap(inputs.word_map)
    halves = load_halves(inputs.questions, word_map) if inputs.questions else {}
    lexicon = KnownSynsets(thesaurus.entries(), vocabulary, word_map)
    checker = scoring.PairChecker.of(
        lexicon, thesaurus.crowding, vocabulary, halves, job["thesaurus"], job["seed"]
    )
    built = {Path(path).name: path for path in inputs.models if not skip_reason(path)}

    def load_model(path, words):
        return among_in_column(Model.load(path), words, vocabulary, word_map)

    tables = scoring.score_tables(thesaurus, checker, built, load_model)
    if thesaurus.model in outside:
        outside += [scoring.NAME, scoring.UNLINKED]
tables |= {title: pd.DataFrame(columns=columns) for title, columns in SCORE_TABLES.items()}
if not skip_reason(inputs.links):
    links = Links(inputs.links)
    tables |= {title: links.table(title) for title in SCORE_TABLES}
    tables["attachment"] = scoring.with_linked(tables["attachment"], links.table("attachment"))
    outside += [scoring.NAME, *tables["linking"].model]
for title, table in tables.items():
    write_table(flagged(table, outside), snakemake.output[title])
