"""Read plain, compressed and archived files as streams, without unpacking them."""

import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any, NamedTuple

from xopen import xopen

from dmhr.core.filenames import archive_kind, is_compressed
from dmhr.core.files import StrPath
from dmhr.core.progress import Tell
from dmhr.errors import InputError, NotCorpus, WrongEncoding

# A whole novel on one line of JSON fits.
MAX_LINE_CHARACTERS = 5_000_000
_DAMAGE = (EOFError, OSError, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, zlib.error)
# Which libraries unpack gzip and zstd depends on the platform, so their errors go by name.
_DAMAGE_NAMES = ("error", "IsalError", "ZstdError")
_MB = 2**20
_BYTE_ORDER_MARK = "\ufeff"


class Member(NamedTuple):
    name: str  # the path inside an archive; empty for a plain file
    where: str  # for messages
    stream: IO[bytes]


@contextmanager
def reading(where: StrPath) -> Iterator[None]:
    """Turn a failure to unpack or decode into an error that names the file."""
    try:
        yield
    except UnicodeError as error:
        raise WrongEncoding(
            f"{where} is not {getattr(error, 'encoding', 'such')} text. "
            "Set its `encoding`, for example to windows-1250 or utf-16"
        ) from error
    except Exception as error:
        if isinstance(error, _DAMAGE) or type(error).__name__ in _DAMAGE_NAMES:
            raise InputError(f"{where} is cut short, damaged or unreadable: {error}") from error
        raise


def members(
    path: StrPath,
    wanted: Callable[[str], bool] = lambda name: True,
    skipped: Callable[[str], object] = lambda name: None,
    tell: Tell = lambda file: None,
) -> Iterator[Member]:
    """Yield the file itself, or each file of an archive. Read them inside `reading`.

    `skipped` is told of each member that is left out, and `tell` is given the file on disk.
    """
    kind = archive_kind(str(path))
    with reading(path), open(path, "rb") as file:
        tell(file)
        if not file.peek(1) and is_compressed(str(path)):
            raise EOFError("it has no bytes")
        if kind is None:
            with _unpacked(file, str(path)) as stream:
                yield Member("", str(path), stream)
            return
        any_wanted = False
        entries = _zip_members(file) if kind == "zip" else _tar_members(file)
        for name, packed in entries:
            if wanted(name):
                any_wanted = True
                with _unpacked(packed, name) as stream:
                    yield Member(name, f"{path} ({name})", stream)
            else:
                skipped(name)
        if not any_wanted:
            raise NotCorpus(f"{path}: no file in it matches `members`, or is corpus text")


def _unpacked(file: IO[bytes], name: str) -> IO[bytes]:
    return xopen(file, "rb", threads=0) if is_compressed(name) else file


def _zip_members(file: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    with zipfile.ZipFile(file) as archive:
        for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
            if not entry.is_dir():
                try:
                    stream = archive.open(entry)
                except RuntimeError as error:  # a password, or an unknown compression method
                    raise zipfile.BadZipFile(error) from error
                with stream:
                    yield entry.filename, stream


class _WholeHeader(tarfile.TarInfo):
    """`tarfile` takes an archive that is cut between two members for a complete one."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> "_WholeHeader":
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise tarfile.ReadError(error) from error


class _Forward(io.RawIOBase):
    """A tar member as a stream that admits it cannot seek."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.stream.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def _tar_members(file: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    with xopen(file, "rb", threads=0) as stream:
        with tarfile.open(fileobj=stream, mode="r|", tarinfo=_WholeHeader) as archive:
            for entry in archive:
                if entry.isfile() and (content := archive.extractfile(entry)):
                    yield entry.name.removeprefix("./"), io.BufferedReader(_Forward(content), 2**16)
        while stream.read(_MB):  # the checksum comes last
            pass


def lines(member: Member, encoding: str, too_long: Callable[[str], object]) -> Iterator[str]:
    """Yield the lines. An overlong one is reported and, unlike a blank one, yielded as ''."""
    text = _decoded(member.stream, encoding, member.where)
    read = partial(text.readline, MAX_LINE_CHARACTERS)
    with reading(member.where):
        line = read()
        _refuse_unmarked_utf16(line, encoding)
        if line.startswith(_BYTE_ORDER_MARK):
            line = line.removeprefix(_BYTE_ORDER_MARK)
            if not line.endswith("\n"):  # the mark must not count towards the line's length
                line += text.read(1)
        while line:
            if len(line) < MAX_LINE_CHARACTERS or line.endswith("\n"):
                yield line
            else:
                too_long(line)
                while line and not line.endswith("\n"):
                    line = read()
                yield ""
            line = read()


def whole(member: Member, most_mb: int) -> bytes:
    with reading(member.where):
        data = member.stream.read(most_mb * _MB + 1)
    if len(data) > most_mb * _MB:
        raise InputError(f"{member.where} is over the limit of {most_mb} MB for its format")
    return data


def whole_text(member: Member, encoding: str, most_mb: int) -> str:
    text = _decoded(io.BytesIO(whole(member, most_mb)), encoding, member.where)
    with reading(member.where):
        content = text.read()
        _refuse_unmarked_utf16(content, encoding)
    return content.removeprefix(_BYTE_ORDER_MARK)


def _decoded(stream: IO[bytes], encoding: str, where: str) -> IO[str]:
    try:
        return io.TextIOWrapper(stream, encoding)  # type: ignore[type-var]
    except LookupError as error:
        raise InputError(f"{where}: `encoding`: {error}") from error


def _refuse_unmarked_utf16(text: str, encoding: str) -> None:
    """It would pass for UTF-8, with a null among its first characters."""
    if "\0" in text[:4]:
        raise UnicodeDecodeError(encoding, b"", 0, 0, "null character")
