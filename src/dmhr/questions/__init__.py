"""Four-choice synonym questions, made from a dictionary and the vocabulary."""
