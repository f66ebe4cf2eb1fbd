"""A first experiment file for a user's own corpus."""
