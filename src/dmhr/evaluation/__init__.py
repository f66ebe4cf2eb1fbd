"""Scoring models, and the statistics of their scores."""
