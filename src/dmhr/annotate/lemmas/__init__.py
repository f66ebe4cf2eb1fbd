"""Choosing each token's lemma, after any annotator and after its cache."""
