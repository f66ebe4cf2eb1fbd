"""Token tables of filtered text that came with its own lemmas and tags, and skips the parser."""

import tempfile
from pathlib import Path
from typing import Any

from dmhr.corpus.blocks import read_blocks
from dmhr.files import StrPath
from dmhr.tokens.table import encode


def encode_blocks(
    conllu: StrPath, index: StrPath, tokens: StrPath, shard: int, shards: int
) -> dict[str, Any]:
    with tempfile.TemporaryDirectory(prefix=".spill", dir=Path(tokens).parent) as folder:
        share = Path(folder, Path(conllu).stem)
        with share.open("w", encoding="utf-8", newline="\n") as out:
            out.writelines(read_blocks(conllu, index, shard, shards))
        return encode([share], tokens, unique_ids=True)
