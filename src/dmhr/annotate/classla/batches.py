"""A block's words as ids, in batches of sentences of similar length."""

from collections.abc import Hashable, Iterable, Iterator
from typing import TypeVar

import torch
from torch import Tensor

from dmhr.annotate.classla.layers import Packing
from dmhr.annotate.conllu import Sentence

# Words with padding. A CPU wants a batch that fits its cache, and a GPU as much as it can get.
_BATCH_WORDS = {"cpu": 2500, "cuda": 25000}

Value = TypeVar("Value", bound=Hashable)


def distinct(values: Iterable[Value], device: torch.device) -> tuple[list[Value], Tensor]:
    """The distinct values, and each value's place among them."""
    places: dict[Value, int] = {}
    ids = [places.setdefault(value, len(places)) for value in values]
    return list(places), torch.tensor(ids, device=device)


def longest_first(sentences: list[Sentence]) -> list[list[list[str]]]:
    """The rows of each sentence."""
    return sorted((sentence.rows for sentence in sentences), key=len, reverse=True)


def batches(lengths: list[int], device: torch.device) -> Iterator[tuple[slice, Packing]]:
    """For lengths in falling order: each batch's range of words, and its packing."""
    first_sentence = first_word = 0
    while first_sentence < len(lengths):
        longest = lengths[first_sentence]
        sentence_count = max(1, _BATCH_WORDS[device.type] // longest)
        batch_lengths = lengths[first_sentence : first_sentence + sentence_count]
        end_word = first_word + sum(batch_lengths)
        yield slice(first_word, end_word), Packing(batch_lengths, device)
        first_sentence += sentence_count
        first_word = end_word
