"""Build the thesaurus from the best model."""

from pathlib import Path

from dmhr.core.storage import available, skippable
from dmhr.dictionary.synonyms import read_dictionary
from dmhr.errors import Unavailable
from dmhr.evaluation.results import load_halves
from dmhr.models.model import Model
from dmhr.models.preference import best_built
from dmhr.runner.job import start
from dmhr.thesaurus.build import ThesaurusBuilder
from dmhr.tokens.vocabulary.words import Vocabulary

settings, given = start(snakemake), snakemake.input
folders = {Path(path).name: Path(path) for path in given.models}
entries, header, halves = [], "", {}
if given.dictionary:
    dictionary = read_dictionary(given.dictionary, **settings["dictionary"])
    entries, header, halves = dictionary.entries, dictionary.header, load_halves(given.questions)

with skippable(snakemake.output[0]):
    name = best_built(list(settings["members"]), folders.__getitem__)
    if not name:
        raise Unavailable("no model of meaning was built")
    members = [folders[member] for member in settings["members"][name]]
    builder = ThesaurusBuilder(
        Model.load(folders[name]),
        available(members, Model.load) if members else {},
        settings["encoders"],
        Vocabulary.load(given.vocabulary),
        given.tokens,
        entries,
        halves,
        settings["thesaurus"],
    )
    builder.write(snakemake.output[0], {"model": name, "header": header})
