"""Changed versions of the corpus or tensor, scored on the same questions."""
