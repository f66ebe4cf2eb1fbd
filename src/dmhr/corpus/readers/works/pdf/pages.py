"""The lines of every page, read by a process of its own.

PDFium unpacks a page without any limit, so that process is stopped if it takes too much.
"""

import multiprocessing
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection

import psutil
import pypdfium2

from dmhr.corpus.readers.works.pdf.lines import PageReader
from dmhr.corpus.readers.works.pdf.printed import PrintedLine

_MOST_PAGES = 10_000
_MOST_CHARACTERS = 60_000_000
MOST_MEMORY_MB = 800
_LARGE_RISE_MB = 10
# Of the processor's time. An ordinary page takes a hundredth of a second.
MOST_SECONDS, _MORE_SECONDS_PER_PAGE = 15, 0.1
_SECONDS_BETWEEN_LOOKS = 0.02
_MB = 2**20


def pages_of(content: bytes) -> list[list[PrintedLine]]:
    """Raises `ValueError` with the cause."""
    # A spawned process would run the calling workflow script again.
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    reader = context.Process(target=_send_pages, args=(content, sender))
    reader.start()
    sender.close()
    try:
        return list(_received_pages(receiver, psutil.Process(reader.pid)))
    except EOFError:
        raise ValueError("it made the PDF library crash") from None
    finally:
        reader.kill()
        reader.join()
        receiver.close()


def _send_pages(content: bytes, sender: Connection) -> None:
    """Sends each page's lines and then None, or a text that says what went wrong."""
    try:
        document = pypdfium2.PdfDocument(content)
        if len(document) > _MOST_PAGES:
            raise ValueError(f"it is over the limit of {_MOST_PAGES:,} pages")
        for page in document:
            text_page = page.get_textpage()  # it is closed as soon as nothing holds it
            sender.send(list(PageReader(text_page).lines()))
            page.close()
        sender.send(None)
    except Exception as error:
        sender.send(str(error))


class _MemoryTaken:
    """The sum of all large rises, so that many huge pages add up, though each is freed in turn."""

    def __init__(self) -> None:
        self._total = 0
        self._lowest: int | None = None  # since the last rise

    def by(self, process: psutil.Process) -> int:
        used = process.memory_info().rss
        if self._lowest is None or used < self._lowest:
            self._lowest = used
        elif used - self._lowest > _LARGE_RISE_MB * _MB:
            self._total += used - self._lowest
            self._lowest = used
        return self._total


def _received_pages(receiver: Connection, reader: psutil.Process) -> Iterator[list[PrintedLine]]:
    memory = _MemoryTaken()
    most_seconds: float = MOST_SECONDS
    characters = 0
    while True:
        if receiver.poll(_SECONDS_BETWEEN_LOOKS):
            if (message := receiver.recv()) is None:
                return
            if isinstance(message, str):
                raise ValueError(message)
            characters += sum(len(line.text) for line in message)
            most_seconds += _MORE_SECONDS_PER_PAGE
            yield message
        if characters > _MOST_CHARACTERS:
            raise ValueError(f"its text is over the limit of {_MOST_CHARACTERS:,} characters")
        with suppress(psutil.NoSuchProcess):  # it has finished, and its last pages are waiting
            if memory.by(reader) > MOST_MEMORY_MB * _MB:
                raise ValueError(f"its pages unpack to more than the limit of {MOST_MEMORY_MB} MB")
            times = reader.cpu_times()
            if times.user + times.system > most_seconds:
                raise ValueError(f"its pages take over the limit of {most_seconds:.0f} s to unpack")
