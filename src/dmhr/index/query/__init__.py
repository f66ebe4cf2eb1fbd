"""The query engine: from the text of a CQL query to the spans of the corpus that match it."""
