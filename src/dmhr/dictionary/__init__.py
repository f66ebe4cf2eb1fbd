"""Dictionaries of synonyms: one model of them, with its readers and writers.

`model` says what a dictionary is, `synonyms.read_dictionary` reads any file into it, and `writers`
writes its entries as a wordnet.
"""
