"""The user's table of accepted and rejected proposals. Runs never touch it; commands only add."""

import csv
import fcntl
import io
import os
import re
from pathlib import Path
from typing import NamedTuple

from dmhr.core.cells import as_text
from dmhr.core.spreadsheet import read_sheet
from dmhr.dictionary.entries import lemma_in
from dmhr.errors import InputError

FILE = "decisions.tsv"
_COLUMNS = {"decision": "decision|odluka", "words": "words?|rijeci?", "synset": "synset|sinskup"}
_VERDICTS = {"accept": True, "accepted": True, "yes": True, "da": True}
_VERDICTS |= {"reject": False, "rejected": False, "no": False, "ne": False}


class Decision(NamedTuple):
    """With a synset: the words belong in it. Without: they are synonyms of one another."""

    accepted: bool
    words: list[str]
    synset: str = ""


class Decisions:
    """Of two rows about one proposal, the later holds. A row without a decision is left open."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._latest: dict[tuple[frozenset[str], str], Decision] = {}
        self._fields: list[str | None] = list(_COLUMNS)
        if path.exists() and path.stat().st_size:
            self._read()

    def _read(self) -> None:
        sheet = read_sheet(self.path, "utf-8", _COLUMNS)
        if not all(map(sheet.columns, _COLUMNS)):
            raise InputError(f"{self.path}: expected the columns {', '.join(_COLUMNS)}")
        self._fields = sheet.fields or []
        for row in sheet.rows:
            verdict, words, synset = (row.cells[sheet.columns(name)[0]] for name in _COLUMNS)
            listed = [word.strip() for word in re.split("[,;\n]", words) if word.strip()]
            if verdict and (verdict.lower() not in _VERDICTS or len(listed) + bool(synset) < 2):
                raise InputError(
                    f"{self.path}, line {row.line}: expected accept or reject, and either two "
                    "words or a word and a synset"
                )
            if verdict:
                self._note(Decision(_VERDICTS[verdict.lower()], listed, synset.lower()))

    def _note(self, decision: Decision) -> None:
        each = [[word] for word in decision.words] if decision.synset else [decision.words]
        for words in each:
            key = frozenset(map(lemma_in, words)), decision.synset
            self._latest[key] = decision._replace(words=words)

    @property
    def accepted(self) -> list[Decision]:
        return [decision for decision in self._latest.values() if decision.accepted]

    def synsets_of(self, word: str) -> set[str]:
        """Those that the word was accepted in or rejected from."""
        lemma = {lemma_in(word)}
        return {synset for lemmas, synset in self._latest if synset and lemmas == lemma}

    def settles(self, words: list[str]) -> bool:
        """These words are within an accepted group, or hold a rejected one."""
        own = set(map(lemma_in, words))
        return any(
            own <= lemmas if decision.accepted else lemmas <= own
            for (lemmas, synset), decision in self._latest.items()
            if not synset
        )

    def add(self, decision: Decision) -> None:
        """In the table's own order of columns, and with its delimiter."""
        cells: dict[str | None, str] = {
            "decision": "accept" if decision.accepted else "reject",
            "words": as_text(", ".join(decision.words)),
            "synset": decision.synset,
        }
        with self.path.open("a+", encoding="utf-8", newline="") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            file.seek(0)
            old = file.read()
            header = next((line for line in old.splitlines() if not line.startswith("#")), "")
            new = io.StringIO()
            new.write("\n" * (old[-1:] not in ("", "\n")))
            writer = csv.writer(new, delimiter=max("\t;,", key=header.count), lineterminator="\n")
            writer.writerows([list(_COLUMNS)] * (not old))
            writer.writerow(cells.get(field, "") for field in self._fields)
            file.write(new.getvalue())
            file.flush()
            os.fsync(file.fileno())
        self._note(decision)
