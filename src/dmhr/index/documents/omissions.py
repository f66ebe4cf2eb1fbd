"""Adding up what the earlier stages left out of the searchable text."""

from collections.abc import Iterable
from dataclasses import astuple

from dmhr.core.files import StrPath
from dmhr.corpus.catalogue import copies_in, count_copy
from dmhr.corpus.drops import Drops
from dmhr.index.documents.left_out import MALFORMED_SENTENCE, REASONS, LeftOut
from dmhr.tokens.summary import ShardSummary


def count_left_out(
    part_drops: Iterable[StrPath],
    catalogue: StrPath,
    shard_summaries: Iterable[StrPath],
    excluded_files: int = 0,
) -> list[LeftOut]:
    total = Drops()
    if excluded_files:
        total.leave_out("other_file", documents=excluded_files)
    for path in part_drops:
        total.update(Drops.load(path))
    for copy in copies_in(catalogue):
        count_copy(total, copy)
    for path in shard_summaries:
        if malformed := ShardSummary.load(path).malformed_sentences:
            total.leave_out(MALFORMED_SENTENCE, sentences=malformed)
    reasons = sorted(total.left_out, key=REASONS.index)
    return [LeftOut(reason, *astuple(total.left_out[reason])) for reason in reasons]
