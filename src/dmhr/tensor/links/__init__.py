"""Link grammars: from dependency trees to word-link-word tuples."""
