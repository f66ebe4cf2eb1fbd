"""Paragraphs as contexts."""

from collections.abc import Iterator

from dmhr.models.contexts import documents
from dmhr.models.contexts.counts import CountBatch
from dmhr.models.contexts.inputs import ContextInputs


def count(inputs: ContextInputs) -> Iterator[CountBatch]:
    return documents.count(inputs, "paragraphs")
