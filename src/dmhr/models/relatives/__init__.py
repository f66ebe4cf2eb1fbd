"""Telling a word's derivational family and its opposites from its other neighbours."""
