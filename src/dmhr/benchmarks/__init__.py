"""Speed and memory: against peers, as the corpus grows, and at the papers' size."""
