"""Read the files of questions, word pairs and analogies."""
