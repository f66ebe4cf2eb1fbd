"""Build the thesaurus from the best model, and score it."""

from pathlib import Path

from dmhr.core.storage import available, skip_reason, skippable
from dmhr.core.tables import write_table
from dmhr.errors import Unavailable
from dmhr.evaluation.outside import flagged
from dmhr.evaluation.results import load_synonyms
from dmhr.models.model import Model
from dmhr.models.preference import best_built
from dmhr.questions.readers import read_dictionary
from dmhr.runner.job import start
from dmhr.thesaurus import scoring
from dmhr.thesaurus.build import Builder
from dmhr.tokens.vocabulary.words import Vocabulary

settings = start(snakemake)
given, output, outside = snakemake.input, snakemake.output, settings["outside"]
folders = {Path(path).name: Path(path) for path in given.models}
entries, header, halves = [], "", {}
if given.dictionary:
    dictionary = read_dictionary(given.dictionary, **settings["dictionary"])
    entries, header = dictionary.entries, dictionary.header
    synonyms = load_synonyms(given.questions).query("half != 'cut'")
    halves = dict(zip(synonyms.target, synonyms.half, strict=True))

tables = {"candidates": scoring.precision_table({}), "attachment": scoring.attachment_table({})}
with skippable(output.folder):
    name = best_built(list(settings["members"]), folders.__getitem__)
    if not name:
        raise Unavailable("no model of meaning was built")
    members = [folders[member] for member in settings["members"][name]]
    builder = Builder(
        Model.load(folders[name]),
        available(members, Model.load) if members else {},
        settings["encoders"],
        Vocabulary.load(given.vocabulary),
        given.tokens,
        entries,
        halves,
        settings["thesaurus"],
    )
    builder.write(output.folder, {"model": name, "header": header})
    built = [model for model in settings["members"] if not skip_reason(folders[model])]
    tables = builder.tables({model: folders[model] for model in built})
    outside += [scoring.NAME] * (name in outside)
for title, table in tables.items():
    write_table(flagged(table, outside), output[title])
