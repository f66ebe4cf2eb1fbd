"""Paragraphs as contexts."""

from collections.abc import Iterator

from dmhr.contexts import documents
from dmhr.contexts.corpus import Corpus
from dmhr.contexts.counts import Block


def count(corpus: Corpus) -> Iterator[Block]:
    return documents.count(corpus, "paragraphs")
