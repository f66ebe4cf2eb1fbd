"""A small synthetic experiment whose truth is known."""
