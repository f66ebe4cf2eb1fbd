"""From the files of a source to filtered, tokenised CoNLL-U."""
