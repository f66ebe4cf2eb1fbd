"""Dictionaries of synonyms: one model of them, with its readers and writers.

`model` says what a dictionary is, and `synonyms.read_dictionary` reads any file into it. `revision`
says what reviewers changed, and `writers` writes the dictionary with those changes as a wordnet.
"""
