# Generated sentences with planted synonyms. It shows that the workflow works, and nothing
# about Croatian.
description: Synthetic sentences with planted synonyms.

sources:
  synthetic:
    format: jsonl
    files: [{generated: corpus.jsonl}]

annotator:
  name: udpipe
  treebank: {generated: treebank.conll}
  lexicon: {generated: lexicon.txt}
  test_sets:
    Synthetic: {generated: test.conll}
  udpipe: {tagger_iterations: 2, parser_iterations: 3, parser_hidden: 30}

# The generated treebank has every word, so there is nothing for a lexicon to add.
lemmas:
  choose: false

# Nothing pretrained, so that it runs offline.
models:
  [FREQ, RI100D, RI500D, RI100P, RI500P, RI100W, RI500W, LSA100D, LSA500D, LSA100P, LSA500P,
   BOW, BOW-LMI, DM, SGNS, FASTTEXT, BEST]

# A small vocabulary of frequent words needs little training, and no downsampling.
definitions:
  SGNS: {dimensions: 32, window: 2, epochs: 5, sample: 0.01}
  FASTTEXT: {dimensions: 32, window: 2, epochs: 4, sample: 0.01}

vocabulary:
  min_count: 3
dictionary:
  file: {generated: senses.tsv}
wordnet:
  ili_map: null # the sample downloads nothing
  english: null
questions:
  min_count: 5
  bands: {low: 5, high: 60}
tasks:
  word_pairs:
    Synthetic: {generated: word_pairs.tsv}
  analogies: {generated: analogies.txt}
