"""Finding a wordnet in a file, which may be compressed, or an archive such as OMW publishes."""

import io
import re
from pathlib import Path

from dmhr.core.filenames import archive_kind, is_packed, suffixes
from dmhr.core.files import StrPath
from dmhr.core.packages import MOST_MB
from dmhr.core.spreadsheet import is_workbook, read_text
from dmhr.core.streams import Member, members, whole, whole_text
from dmhr.dictionary.model import WordnetFile, WordnetFormat
from dmhr.errors import InputError

_OMW_ROW = re.compile(r"^\d{8}-\w\t[^\t\n]*lemma\t", re.MULTILINE)
_SAYS_CROATIAN = re.compile(rb"""language=["']hrv?\b|\thrv[\t:]""")
_SAMPLE_SIZE = 5000  # this much of a file's start tells its format and its language
_MB = 2**20
_MOST_ARCHIVE_MB = 5 * MOST_MB  # OMW's whole collection has some thirty wordnets


def wordnet_in(path: StrPath, encoding: str) -> WordnetFile | None:
    """None for a file that can only be a table."""
    if Path(path).is_file() and Path(path).stat().st_size > MOST_MB * _MB:
        raise InputError(f"{path} is over the limit of {MOST_MB} MB for a dictionary")
    if is_workbook(path):
        return None
    if archive_kind(str(path)):
        return _from_archive(path, encoding)
    can_be_table = not is_packed(str(path)) and WordnetFormat.lmf not in suffixes(str(path))
    if can_be_table and not _OMW_ROW.search(read_text(path, encoding)[:_SAMPLE_SIZE]):
        return None
    (wordnet,) = [_read(member, str(path), encoding) for member in members(path)]
    return wordnet


def _read(member: Member, name: str, encoding: str) -> WordnetFile:
    content = whole(member, MOST_MB)
    if WordnetFormat.lmf in suffixes(name):
        return WordnetFile(WordnetFormat.lmf, content)
    text = whole_text(member._replace(stream=io.BytesIO(content)), encoding, MOST_MB)
    return WordnetFile(WordnetFormat.omw, text.encode())


def _from_archive(path: StrPath, encoding: str) -> WordnetFile:
    """Its Croatian wordnet, or its only one."""
    croatian, others = [], []
    last_read, unpacked_bytes = None, 0
    for member in members(path):
        if not _may_be_wordnet(member.name):
            continue
        last_read = _read(member, member.name, encoding)
        unpacked_bytes += len(last_read.content)
        if unpacked_bytes > _MOST_ARCHIVE_MB * _MB:
            raise InputError(f"{path} unpacks to more than the limit of {_MOST_ARCHIVE_MB} MB")
        if _SAYS_CROATIAN.search(last_read.content[:_SAMPLE_SIZE]):
            croatian.append(last_read)
        else:
            others.append(member.name)
    if len(croatian) == 1:
        return croatian[0]
    if last_read is None:
        raise InputError(f"{path} has no wordnet: expected a file that ends in .xml or .tab")
    if not croatian and len(others) == 1:
        return last_read
    raise InputError(
        f"{path} has {len(croatian)} Croatian wordnets: unpack it, and name the file that you mean"
    )


def _may_be_wordnet(name: str) -> bool:
    is_hidden = Path(name).name.startswith(".")  # macOS packs a `._` twin with each file
    return not is_hidden and any(ending in suffixes(name) for ending in WordnetFormat)
