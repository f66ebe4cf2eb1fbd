"""Token tables of filtered text that came with its own lemmas and tags, and skips the parser."""

from collections.abc import Sequence
from pathlib import Path

from dmhr.core.files import StrPath, scratch_beside
from dmhr.corpus.blocks import read_blocks
from dmhr.tokens.conll.sentences import Rewrite
from dmhr.tokens.encoding import encode
from dmhr.tokens.summary import ShardSummary


def encode_blocks(
    conllu: StrPath,
    index: StrPath,
    tokens: StrPath,
    shard: int,
    shards: int,
    rewrites: Sequence[Rewrite],
    copies: StrPath | None = None,
    respellings: Sequence[Rewrite] = (),
) -> ShardSummary:
    """Copy the shard's blocks of `conllu` to a scratch file, and encode that as `tokens`."""
    with scratch_beside(tokens) as folder:
        shard_file = Path(folder, Path(conllu).stem)
        with shard_file.open("w", encoding="utf-8", newline="\n") as out:
            out.writelines(read_blocks(conllu, index, shard, shards, copies))
        return encode(
            [shard_file], tokens, unique_ids=True, rewrites=rewrites, respellings=respellings
        )
