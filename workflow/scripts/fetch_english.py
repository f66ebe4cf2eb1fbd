"""Download what linking will need. On a cluster, the node that links may have no network."""

from dmhr.core.storage import skip_reason, skippable, writing
from dmhr.dictionary.ili import IliMap
from dmhr.runner.job import start
from dmhr.thesaurus.english.cache import fetch, fetch_open_english_wordnet
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.linking.ranker import LEAST_EXAMPLES
from dmhr.thesaurus.stored import Thesaurus
from dmhr.tokens.headwords.word_map import WordMap
from dmhr.tokens.vocabulary.words import Vocabulary

job = start(snakemake)
inputs, mirror = snakemake.input, snakemake.params.mirror


def load_ili_map():
    path = fetch(job["ili_map"], mirror) if job["ili_map"] else inputs.ili_map
    return IliMap.read(path) if path else IliMap()


def linked_senses():
    """More than linking can learn from, since it holds some of them out."""
    vocabulary, word_map = Vocabulary.load(inputs.vocabulary), WordMap(inputs.word_map)
    entries = Thesaurus.load(inputs.thesaurus).entries()
    lexicon = KnownSynsets(entries, vocabulary, word_map, load_ili_map)
    return sum(len(lexicon.members.get(synset, [])) for synset in lexicon.ili_by_synset)


with skippable(snakemake.output[0]):
    # Where nothing is fetched, `link_senses` finds the reason too, and reports it.
    has_models = not (skip_reason(inputs.thesaurus) or skip_reason(inputs.labse))
    can_link = has_models and linked_senses() >= LEAST_EXAMPLES
    if can_link and not inputs.english:
        fetch_open_english_wordnet(mirror)
    with writing(snakemake.output[0], "note of downloads") as note:
        note.facts["can_link"] = can_link
