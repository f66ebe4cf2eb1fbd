"""Writing a dictionary with its revision as WN-LMF, or in OMW's tab format."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from dmhr.core.files import write_text
from dmhr.core.progress import log
from dmhr.dictionary.lmf.building import as_lmf
from dmhr.dictionary.lmf.document import LmfDocument
from dmhr.dictionary.lmf.revising import ExtensionWriter, LmfReviser
from dmhr.dictionary.model import About, Entry, WordnetFile, WordnetFormat
from dmhr.dictionary.omw.reading import lines_of
from dmhr.dictionary.omw.writing import OmwReviser, as_omw, rows_beyond_entries
from dmhr.dictionary.revision import Revision
from dmhr.errors import InputError

_FORMATS = {".xml": WordnetFormat.lmf, ".tab": WordnetFormat.omw, ".tsv": WordnetFormat.omw}


@dataclass
class WordnetWriter:
    """A wordnet that is written in its own format starts from `source`, and others from `entries`.

    `ili_by_synset` is called only if its links are needed, since it may download them.
    """

    entries: list[Entry]
    about: About
    source: WordnetFile | None = None
    ili_by_synset: Callable[[], Mapping[str, str]] = dict

    def write(self, path: Path, revision: Revision) -> None:
        if _format_of(path) is WordnetFormat.lmf:
            write_text(path, LmfReviser(self._document()).apply(revision).text())
            return
        if revision.hypernyms:
            log.warning("OMW's format has no relations, so your hypernyms are only in WN-LMF.")
        write_text(path, "\n".join(OmwReviser(self._lines()).revised(revision)) + "\n")

    def write_extension(self, path: Path, revision: Revision) -> None:
        if _format_of(path) is not WordnetFormat.lmf:
            raise InputError(f"{path}: only WN-LMF has extensions, so end the name in .xml")
        if revision.corrections:
            log.warning(
                "An extension can only add, so it leaves out %d dropped or corrected members.",
                len(revision.corrections),
            )
        write_text(path, ExtensionWriter(self._document()).apply(revision).text())

    def _document(self) -> LmfDocument:
        if self.source and self.source.format is WordnetFormat.lmf:
            return LmfDocument.parse(self.source.content, "the stored dictionary")
        if self.source and (count := rows_beyond_entries(lines_of(self.source.content))):
            log.warning("%d rows of other kinds or languages are kept only in a .tab file.", count)
        return as_lmf(self.entries, self.about, self.ili_by_synset())

    def _lines(self) -> list[str]:
        if self.source and self.source.format is WordnetFormat.omw:
            return lines_of(self.source.content)
        if self.source:
            log.warning("OMW's format holds only words and glosses. An .xml file keeps the rest.")
        return as_omw(self.entries, self.about)


def _format_of(path: Path) -> WordnetFormat:
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"{path}: end the name in .xml for WN-LMF, or in .tab for OMW's format")
    return _FORMATS[path.suffix.lower()]
