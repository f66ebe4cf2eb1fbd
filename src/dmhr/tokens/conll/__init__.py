"""Reading CoNLL-U and CoNLL-X into columns."""
