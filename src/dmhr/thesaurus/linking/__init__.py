"""Linking Croatian words to the synsets of the English wordnet. docs/linking.md has the method."""
