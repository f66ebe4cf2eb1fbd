"""Counted word-link-word tuples, and the Distributional Memory made from them."""
