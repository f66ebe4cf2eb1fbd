"""Likely synonyms, synsets for new words, the user's decisions, and the wordnet they make."""
