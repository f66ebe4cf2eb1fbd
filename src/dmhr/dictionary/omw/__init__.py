"""The Open Multilingual Wordnet's tab format: a synset, the kind of row, and its text."""
