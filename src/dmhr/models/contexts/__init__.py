"""Counts of words in contexts of every type, all in one stored form."""
