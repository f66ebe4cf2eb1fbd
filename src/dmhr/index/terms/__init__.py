"""Multiword terms: noun phrases that recur, in their dictionary form."""
