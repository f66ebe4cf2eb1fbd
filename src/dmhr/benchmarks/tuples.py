"""CoNLL-U to counted tuples, against the `conllu` package merely parsing the same file."""

from pathlib import Path

import conllu
import pyarrow as pa
from xopen import xopen

from dmhr.core.files import StrPath
from dmhr.tensor.links.count import count_tuples
from dmhr.tokens.encoding import encode


def ours(path: StrPath, scratch_dir: StrPath) -> int:
    """Write `tokens.parquet` and `tuples.parquet` on one core, and return the token count."""
    pa.set_cpu_count(1)
    tokens = Path(scratch_dir, "tokens.parquet")
    summary = encode([path], tokens)
    count_tuples(tokens, Path(scratch_dir, "tuples.parquet"))
    return summary.tokens


def peer(path: StrPath) -> int:
    with xopen(path, "rt", encoding="utf-8", threads=0) as stream:
        sentences = conllu.parse_incr(stream)
        return sum(isinstance(token["id"], int) for tokens in sentences for token in tokens)
