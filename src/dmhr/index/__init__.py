"""The corpus as a lexicographer reads it: concordances, word sketches and keywords."""
