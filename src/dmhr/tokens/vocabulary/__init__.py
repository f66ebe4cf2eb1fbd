"""The vocabulary, and the corpus as a stream of its word numbers."""
