"""spaCy's published Croatian pipelines, read from their files and run without spaCy."""
