"""Distributional semantics of Croatian."""
