"""The lines of a user's treebank, lexicon or text."""

import lzma
import zlib
from collections.abc import Iterator

from xopen import xopen

from dmhr.core.files import StrPath
from dmhr.core.text import normalise
from dmhr.errors import InputError


def read_lines(path: StrPath) -> Iterator[str]:
    """Normalised lines without their ends, from a UTF-8 file that may be compressed."""
    try:
        with xopen(path, "rt", encoding="utf-8", threads=0) as file:
            for line in file:
                yield normalise(line.rstrip("\n"))
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8: {error.reason}") from error
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"{path} cannot be read: {error}") from error
