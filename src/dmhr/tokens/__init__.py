"""The token table: CoNLL files, read once into dictionary-coded columns."""

from dmhr.tokens.auxiliaries import AUXILIARIES

__all__ = ["AUXILIARIES"]
