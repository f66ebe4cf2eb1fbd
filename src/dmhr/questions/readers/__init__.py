"""Read dictionaries, and the files of questions, word pairs and analogies."""

from dmhr.questions.readers.inventory import read_synonyms
from dmhr.questions.readers.questions import read_exclusions, read_questions
from dmhr.questions.readers.synonyms import Dictionary, Entry, read_dictionary
from dmhr.questions.readers.tasks import read_analogies, read_word_pairs

__all__ = [
    "Dictionary",
    "Entry",
    "read_analogies",
    "read_dictionary",
    "read_exclusions",
    "read_questions",
    "read_synonyms",
    "read_word_pairs",
]
