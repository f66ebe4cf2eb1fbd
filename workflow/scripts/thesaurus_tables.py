"""Score the thesaurus and its baselines."""

from pathlib import Path

from dmhr.core.storage import skip_reason
from dmhr.core.tables import write_table
from dmhr.evaluation.outside import flagged
from dmhr.evaluation.results import load_halves
from dmhr.runner.job import start
from dmhr.thesaurus import scoring
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.stored import Thesaurus
from dmhr.tokens.vocabulary.words import Vocabulary

settings, given = start(snakemake), snakemake.input
outside = settings["outside"]
tables = {"candidates": scoring.precision_table({}), "attachment": scoring.attachment_table({})}
if not skip_reason(given.thesaurus):
    thesaurus, vocabulary = Thesaurus.load(given.thesaurus), Vocabulary.load(given.vocabulary)
    halves = load_halves(given.questions) if given.questions else {}
    lexicon = KnownSynsets(thesaurus.entries(), vocabulary)
    judge = scoring.PairChecker.of(
        lexicon, thesaurus.crowding, vocabulary, halves, settings["thesaurus"]
    )
    built = {Path(path).name: path for path in given.models if not skip_reason(path)}
    tables = scoring.score_tables(thesaurus, judge, built)
    outside += [scoring.NAME] * (thesaurus.model in outside)
for title, table in tables.items():
    write_table(flagged(table, outside), snakemake.output[title])
