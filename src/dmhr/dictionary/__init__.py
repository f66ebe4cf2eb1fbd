"""Dictionaries of synonyms: one model of them, with its readers and writers."""
