"""The documents of the index: their names, fields and dates, and what is left out of them."""
