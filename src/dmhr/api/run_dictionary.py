"""The dictionary that a run has stored, with its interlingual links, and writing it out."""

from enum import StrEnum
from functools import cached_property
from pathlib import Path

from dmhr.api.run import Run
from dmhr.core.progress import log
from dmhr.core.storage import MANIFEST, fingerprint, skip_reason
from dmhr.dictionary.ili import IliMap
from dmhr.dictionary.model import LEMMA
from dmhr.dictionary.revision import Revision
from dmhr.errors import InputError, Unavailable
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.linking.stored import Links
from dmhr.thesaurus.revised.dictionary import RevisedDictionary
from dmhr.thesaurus.stored import Thesaurus


class WordnetPart(StrEnum):
    whole = "whole"
    additions = "additions"  # as a lexicon extension
    base = "base"  # the dictionary alone, which that extension extends


class RunDictionary:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._links: Links | None = None
        self._lacks_ili_map = False

    @cached_property
    def thesaurus(self) -> Thesaurus:
        return Thesaurus.load(self._run.files.artefact("thesaurus"))

    @cached_property
    def lexicon(self) -> KnownSynsets:
        run = self._run
        return KnownSynsets(self.thesaurus.entries(), run.headwords, run.word_map, self._ili_map)

    @property
    def links(self) -> Links | None:
        """They come last in a run and no record waits for them, so they are looked for anew."""
        folder = self._run.folder / "links"
        if self._links is None and (folder / MANIFEST).exists() and not skip_reason(folder):
            links = Links(folder)
            if links.thesaurus == fingerprint(self.thesaurus.stored.folder):
                self._links = links
        return self._links

    def _ili_map(self) -> IliMap:
        from dmhr.api.ili_map import ili_map_of  # slow to import, and most commands do without

        try:
            return ili_map_of(self._run)
        except Unavailable as error:
            log.warning("Synsets have no interlingual ids, since their table is missing: %s", error)
            self._lacks_ili_map = True
            return IliMap()

    def write(self, target: Path, revised: RevisedDictionary, part: WordnetPart) -> tuple[int, int]:
        """Returns how many members were written, and how many of those are new."""
        from dmhr.dictionary.writers import WordnetWriter  # with lxml, which look-ups do without

        lexicon, source = self.lexicon, self.thesaurus.source()
        # In a file that comes back as it was, no synset gains a part of speech from the corpus.
        exported_id = str if source else lexicon.exported_id
        entries = [entry._replace(synset=exported_id(entry.synset)) for entry in lexicon.entries]
        revision = Revision() if part is WordnetPart.base else revised.revision(exported_id)
        if not entries and not revision.members:
            raise InputError("there is no dictionary and no accepted proposal to export")
        if self.thesaurus.lacks_source:
            log.warning("This run kept only words and glosses. To export the rest, run it again.")
        writer = WordnetWriter(entries, self.thesaurus.about, source, lambda: lexicon.ili_by_synset)
        save = writer.write_extension if part is WordnetPart.additions else writer.write
        save(target, revision)
        if self._lacks_ili_map:  # the first warning may be long past, in a server's log
            log.warning(
                "This export was made without the table of interlingual ids. "
                "Once that can be fetched, start dmhr anew and export again."
            )
        added = len(revision.members)
        if part is WordnetPart.additions:
            return added, added
        members = [entry for entry in entries if entry.kind == LEMMA]
        dropped = [correction for correction in revision.corrections if not correction.corrected]
        return len(members) - len(dropped) + added, added
