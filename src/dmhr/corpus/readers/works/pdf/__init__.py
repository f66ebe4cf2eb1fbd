"""PDF has only characters and their places, so lines, notes and paragraphs are inferred."""
