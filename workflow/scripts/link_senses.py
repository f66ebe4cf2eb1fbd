"""Link the corpus's words and terms to the synsets of the English wordnet."""

from functools import partial
from pathlib import Path

import pandas as pd

from dmhr.core.storage import fingerprint, skip_reason, skippable
from dmhr.core.text import lemma_of
from dmhr.dictionary.ili import IliMap
from dmhr.errors import Unavailable
from dmhr.evaluation.results import load_halves
from dmhr.index.reader import Index
from dmhr.index.terms.ranking import commonest_terms
from dmhr.models.columns import in_column
from dmhr.models.encoders.cache import encodings
from dmhr.models.encoders.labse import Labse
from dmhr.models.model import Model
from dmhr.runner.job import start
from dmhr.thesaurus.english.cache import downloaded, english_wordnet_in, open_english_wordnet
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.linking.bilingual import read_bilingual
from dmhr.thesaurus.linking.build import Linker, words_to_link
from dmhr.thesaurus.linking.concepts import EnglishSide
from dmhr.thesaurus.linking.stored import write_links
from dmhr.thesaurus.linking.words import CorpusWords
from dmhr.thesaurus.stored import Thesaurus
from dmhr.tokens.headwords.word_map import WordMap
from dmhr.tokens.vocabulary.words import Vocabulary

USAGE_MODEL = "BEST"  # it knows nothing but the corpus

job = start(snakemake)
inputs = snakemake.input


def load_ili_map():
    path = downloaded(job["ili_map"]) if job["ili_map"] else inputs.ili_map
    return IliMap.read(path) if path else IliMap()


with skippable(snakemake.output[0]):
    if not job["is_wanted"]:
        raise Unavailable("linking needs a dictionary, a model with LaBSE, and `wordnet.english`")
    thesaurus = Thesaurus.load(inputs.thesaurus)
    encode = partial(encodings, Labse(inputs.labse, snakemake.threads))
    vocabulary, word_map = Vocabulary.load(inputs.vocabulary), WordMap(inputs.word_map)
    lexicon = KnownSynsets(thesaurus.entries(), vocabulary, word_map, load_ili_map)
    if not lexicon.ili_by_synset:
        raise Unavailable("the dictionary's synsets have no interlingual ids")
    folders = {Path(path).name: path for path in inputs.models if not skip_reason(path)}
    model = in_column(Model.load(folders[thesaurus.model]), vocabulary, word_map)
    usage_model = model
    if USAGE_MODEL in folders:
        usage_model = in_column(Model.load(folders[USAGE_MODEL]), vocabulary, word_map)
    terms = commonest_terms(Index(inputs.corpus_index), lexicon.synsets_with)
    corpus = CorpusWords(
        words_to_link(thesaurus, vocabulary, terms),
        pd.read_parquet(inputs.forms),
        model,
        usage_model if usage_model.is_dense else model,
        load_halves(inputs.questions, word_map),
        job["min_count"],
    )
    linker = Linker(corpus, lexicon, job["seed"])
    linker.require_examples()

    wordnet = english_wordnet_in(inputs.english) if inputs.english else open_english_wordnet()
    bilingual = {}
    if inputs.bilingual:
        croatian = set(map(lemma_of, corpus.counts))
        english = set().union(*wordnet.column("members"))
        bilingual = read_bilingual(inputs.bilingual, job["encoding"], croatian, english)
    tables = linker.tables(EnglishSide(wordnet, encode), encode, bilingual)
    write_links(snakemake.output[0], tables, wordnet, fingerprint(inputs.thesaurus))
