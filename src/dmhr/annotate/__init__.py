"""Tagging, lemmatising and parsing, with UDPipe or CLASSLA."""
