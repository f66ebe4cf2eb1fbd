# Defaults for every experiment. Numbers marked Karan (et al. 2012) or Šnajder (et al. 2013) are
# the papers' own. An experiment file overrides any of them: see docs/configuration.md.

experiment: sample # a preset in workflow/experiments, or the path of your own file
description: ""
synthetic: false # true labels every result as coming from generated text
mirror: null # a folder or URL that serves every download as <mirror>/<host>/<path>
seed: 2013
shard_mb: 32 # text for one parsing job; results do not depend on it

sources: {}

sample:
  documents: 700 # size of the synthetic corpus

# Šnajder names nine filters but gives no thresholds: see docs/data.md.
filters:
  disabled: [] # names of filters to switch off, such as [forum_or_blog]
  min_document_words: 20
  max_serbian_rate: 0.001 # Serbian words among a document's words; 0 is Šnajder's one-word rule
  min_sentence_words: 3
  max_foreign_share: 0.05 # English or Slovene words in a sentence, if they outnumber Croatian ones
  max_sentence_tokens: 500 # these two limits protect the parser, and are always on
  max_token_characters: 100

annotator:
  name: spacy # or udpipe, or classla: see docs/annotators.md
  spacy:
    model: hr_core_news_lg # or hr_core_news_md; an installed package is used if there is one
    folder: null # an unpacked pipeline, to use instead
    published:
      hr_core_news_md:
        url: https://github.com/explosion/spacy-models/releases/download/hr_core_news_md-3.8.0/hr_core_news_md-3.8.0.tar.gz
        sha256: bb6698b50ff7ad7e4bb4d4431c007c27a225cd40708e3da28e5ad6f267c064e7
      hr_core_news_lg:
        url: https://github.com/explosion/spacy-models/releases/download/hr_core_news_lg-3.8.0/hr_core_news_lg-3.8.0.tar.gz
        sha256: e2a437c8bee66058a55776390ce68079942d6edb19a530950662ffdbee25f3e6
  # For the annotators that are trained here.
  treebank:
    url: https://raw.githubusercontent.com/ffnlp/sethr/12c8a60de86b8557338432b1bc586f3a33ceb5fc/set.hr.conll
    sha256: d755a6144431c25b88fcfe53435e5526032ae0f84bcaf0c559271962bef9b8da
    bytes: 2949225
    credit: "SETimes.HR, by Željko Agić, Nikola Ljubešić and Danijela Merkler; CC BY-SA 4.0"
  lexicon:
    url: https://raw.githubusercontent.com/ffnlp/sethr/12c8a60de86b8557338432b1bc586f3a33ceb5fc/apertium.lexicon.2013-04-19.txt.gz
    sha256: c40574a0f4f50709bf8399905d5aa5c9ddd24ff84a8dbb9e0fd33a102e1726fa
    bytes: 2325810
    credit: "Apertium morphological lexicon for Croatian, as released with SETimes.HR"
  test_sets: {} # gold trees to score it on
  udpipe:
    tagger_iterations: 4
    parser_iterations: 12
    parser_hidden: 200
  classla:
    models: published # or `trained`, from the treebank and the lexicon
    folder: null # a CLASSLA resources folder, to use instead of either
    device: cpu # or cuda, which fails without a GPU
    int8: true # 8-bit weights on a CPU
    published: # as listed in CLASSLA's resources_2.2.json, with the MD5 of each unzipped file
      pos:
        url: https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1832/baseline_pos
        md5: f0005f703e9b779b33e94dae308735d1
      lemma:
        url: https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1829/baseline_lemma_lemmatizer
        md5: e3e536bd130c7e5266d8369bdd97ca84
      depparse:
        url: https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1836/baseline_depparse
        md5: 2468485c0b7a4963a24afcd1ae01b939
      pretrain:
        url: https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1826/hr_set.pretrain
        md5: 16acf403c89c67bf2d165c5732d05e8f
    # For `models: trained`: networks sized for a CPU.
    vectors: {sources: [], dimensions: 100, epochs: 4} # sources: whose text to learn from
    tagger:
      {epochs: 18, hidden: 128, layers: 2, characters: 96, batch: 600,
       dropout: 0.25, word_dropout: 0.05, learning_rate: 0.006}
    parser:
      {epochs: 30, hidden: 128, layers: 3, characters: 0, batch: 600,
       dropout: 0.3, word_dropout: 0.1, learning_rate: 0.004}
    lemmatiser: {epochs: 6, hidden: 128, examples: 30000, batch: 100, learning_rate: 0.005}

lemmas:
  choose: true # from the lexicons and the corpus; false keeps the annotator's own
  corrections: null # your table of form, tag, lemma and pos
  encoding: utf-8 # of that table
  test_set: null # CoNLL-U with gold lemmas to score them on

vocabulary:
  min_count: 50 # Karan: rarer lemmas get no row in any model

tensor:
  example_word: kupiti_V # Šnajder Table 3
  example_tuples: 16

contexts:
  documents: {type: documents}
  paragraphs: {type: paragraphs}
  window1: {type: window, size: 1}
  window2: {type: window, size: 2}
  window5: {type: window, size: 5} # Karan
  bow: {type: window, size: 5, most_frequent: 10000} # Šnajder: nouns, adjectives and verbs
  tensor: {type: tensor} # Šnajder: link-word pairs, already scored with LMI
  links: {type: links, min_count: 2} # the same pairs as raw counts
  coordination: {type: coordination}
  frames: {type: frames}
  subwords: {type: subwords}

svd:
  tolerance: 0.02 # largest residual of a singular pair, relative to its value

# The models to build and score. Each is defined below.
models:
  - FREQ
  - RI100D
  - RI500D
  - RI100P
  - RI500P
  - RI100W
  - RI500W
  - LSA100D
  - LSA500D
  - LSA100P
  - LSA500P
  - BOW
  - BOW-LMI
  - DM
  - SGNS
  - FASTTEXT
  - BEST
  - SPACY
  - LABSE
  - HYBRID-LIGHT
  - HYBRID

# A model counts the papers' `word`, unless its `column` is `headword`.
definitions:
  FREQ: {kind: frequency} # control: always picks the most frequent candidate
  RI100D: {contexts: [documents], reduction: ri, dimensions: 100, nonzeros: 2}
  RI500D: {contexts: [documents], reduction: ri, dimensions: 500, nonzeros: 4}
  RI100P: {contexts: [paragraphs], reduction: ri, dimensions: 100, nonzeros: 2}
  RI500P: {contexts: [paragraphs], reduction: ri, dimensions: 500, nonzeros: 4}
  RI100W: {contexts: [window5], weighting: context_idf, reduction: ri, dimensions: 100, nonzeros: 2}
  RI500W: {contexts: [window5], weighting: context_idf, reduction: ri, dimensions: 500, nonzeros: 4}
  LSA100D: {contexts: [documents], weighting: tfidf, reduction: svd, dimensions: 100, exponent: 0}
  LSA500D: {contexts: [documents], weighting: tfidf, reduction: svd, dimensions: 500, exponent: 0}
  LSA100P: {contexts: [paragraphs], weighting: tfidf, reduction: svd, dimensions: 100, exponent: 0}
  LSA500P: {contexts: [paragraphs], weighting: tfidf, reduction: svd, dimensions: 500, exponent: 0}
  BOW: {contexts: [bow]}
  BOW-LMI: {contexts: [bow], weighting: lmi} # control: BOW with DM's weighting
  DM: {contexts: [tensor]}
  # The rest count headwords, and were tuned on the dev questions of `open`.
  SGNS: {kind: skipgram, column: headword, dimensions: 128, window: 2, epochs: 15}
  FASTTEXT:
    {kind: fasttext, column: headword, dimensions: 128, window: 2, epochs: 10,
     learning_rate: 0.05, min_n: 6}
  BEST: {kind: ensemble, column: headword, members: {BEST-COUNTS: 1, SGNS: 0.4}, family: 0.2}
  BEST-COUNTS:
    column: headword
    contexts: [links, window1, window2, window5, paragraphs, coordination, frames, subwords]
    weights: {window1: 0.5, paragraphs: 0.5, coordination: 0.3, frames: 0.3, subwords: 0.3}
    weighting: ppmi
    reduction: svd
    dimensions: 500
    emphasis: 0.17
  # These know text from outside the corpus, and are skipped if their parts cannot be had.
  SPACY: {kind: spacy, column: headword}
  LABSE:
    kind: encoder
    column: headword
    model: sentence-transformers/LaBSE
    revision: 836121a0533e5664b21c7aacc5d22951f2b8b25b
    forms: 3
    rare_forms: 1
    frame: 0.7
    whitening: 0.2
    credit: "LaBSE, by Feng, Yang, Cer, Arivazhagan and Wang; Apache-2.0"
  HYBRID-LIGHT: # HYBRID without the encoder
    kind: ensemble
    column: headword
    members: {BEST: 0.7, SPACY: 1}
    spelling: 0.36
    neighbours: 0.3
    frequency: 0.4
  HYBRID:
    kind: ensemble
    column: headword
    members: {BEST: 0.7, SPACY: 1, LABSE: 1}
    agreement: 0.8
    spelling: 0.36
    neighbours: 0.3
    frequency: 0.4
    fallback: HYBRID-LIGHT

dictionary:
  file:
    url: https://raw.githubusercontent.com/omwn/omw-data/f75be19ec590da12a7a5665e361690b5badb7a25/wns/hrv/wn-data-hrv.tab
    sha256: 640879334f5a801a39aff42e274db58c96c5621f53ec5c7e9c2beb1cd77c9f7c
    bytes: 1498438
    credit: "Croatian WordNet (CroWN), by Raffaelli, Tadić, Bekavac and Agić, through the Open Multilingual Wordnet; CC BY 3.0"

questions:
  file: null # ready-made questions, to use instead of the dictionary's
  exclusions: null # pairs of lemmas that are never asked
  encoding: utf-8 # of those two files
  min_count: 50 # Karan: how often a word must occur to be in a question
  bands: {low: 100, high: 1000} # Karan
  subset: 1000 # Šnajder: questions for each part of speech
  draws: 30 # Karan: redraws of the distractors
  search_depth: 100 # Karan: this many words around a word count as its synonyms
  max_form_similarity: 0.6 # words at least this alike count as related in form
  polysemy_bins: [5, 8, 11, 14, 17] # Karan Table 3

statistics:
  resamples: 10000
  dimensions: [10, 25, 50, 100, 150, 200, 300, 400, 500] # for accuracy against dimensions

# For the target `tuning`: the trials of each model, scored on the dev questions alone.
tuning: {}

thesaurus:
  words: 50000 # the most frequent nouns, adjectives, verbs and adverbs that are not names
  min_count: 20 # of the words that it learns from, is scored on, and proposes unasked

wordnet:
  ili_map: # from Princeton WordNet 3.0's ids to interlingual ones; fetched when first needed
    url: https://raw.githubusercontent.com/globalwordnet/cili/dfc99e15e11e5b20e143f29386220d7b69805628/ili-map-pwn30.tab
    sha256: 13b6741395a8bdf20e5a19686ffa49167653696d4f523db17a79dce3211a6627
    bytes: 2124416
    credit: "Collaborative Interlingual Index (CILI), by Bond, Vossen, McCrae and Fellbaum; CC BY 4.0"
  english: oewn-2024 # a download of 52 MB; or a WN-LMF file; or null, to propose without links
  bilingual: null # a table of Croatian words and their English translations
  encoding: utf-8 # of that table

explorer:
  words: 5000 # the most frequent nouns, adjectives, verbs and adverbs

# For the target `ablations`.
ablations:
  models: [DM, BOW-LMI, LSA500P]
  sizes: [12, 25, 50] # percent of the corpus

tasks:
  encoding: utf-8
  word_pairs: {}
  synonyms: {} # other dictionaries, whose synonyms every model is asked to retrieve
  analogies: null
