"""The tables of decisions that count together: reading them, deciding, and taking back."""

import difflib
import getpass
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from dmhr.core.editable import locked
from dmhr.core.progress import log
from dmhr.dictionary.entries import lemma_in
from dmhr.errors import InputError
from dmhr.thesaurus.decisions.decision import Decision, Verdict, new_id, tag_of, untagged
from dmhr.thesaurus.decisions.meaning import Meanings
from dmhr.thesaurus.decisions.notes import warn_of_recorded_order
from dmhr.thesaurus.decisions.outcome import Outcome, State
from dmhr.thesaurus.decisions.standing import Standing
from dmhr.thesaurus.decisions.table import DecisionTable

FILE = "decisions.tsv"
USER_VARIABLE = "DMHR_USER"
# `decisons` is this similar to `decisions`, and `decisions-ana` is not.
_TYPO_SIMILARITY = 0.85
# Until it is stamped, a decision has this id. Its serial number tells it from a typed row.
_DRAFT_ID = "d1-000000"
_TABLE_SUFFIXES = (".tsv", ".csv", ".txt", ".xlsx")


class Ledger:
    """All the tables count, and new rows go to the first, which is made when it is needed."""

    def __init__(self, tables: Sequence[Path], meanings: Meanings) -> None:
        self.tables, self._meanings = list(tables), meanings
        self._cached: tuple[list, Standing] | None = None
        # What `decide` last recorded, or found recorded already. Its id takes it back.
        self.latest: Decision | None = None

    def standing(self) -> Standing:
        """The tables are read again only if they have changed."""
        versions = [_version(path) for path in self.tables]
        if self._cached is None or self._cached[0] != versions:
            self._cached = versions, self._weighed(self._read())
        return self._cached[1]

    def _read(self) -> list[DecisionTable]:
        for path in self.tables[1:]:
            require_table(path)
        return [DecisionTable(path) for path in self.tables]

    def _weighed(self, tables: list[DecisionTable]) -> Standing:
        return Standing((row for table in tables for row in table.decisions), self._meanings)

    def decide(self, draft: Decision, by: str | None = None) -> None:
        """Record a decision. It overrules every decision in the tables that clashes with it."""
        author = _author(by)
        draft = self._meanings.with_members(replace(draft, id=_DRAFT_ID))
        overruled: list[Outcome] = []

        def new_rows(standing: Standing) -> list[Decision]:
            overruled.extend(standing.opposing(draft))
            replaces = frozenset(outcome.decision.id for outcome in overruled)
            decision = replace(draft, by=author, replaces=replaces)
            self.latest = _repeated_by(decision, standing)
            return [] if self.latest else [decision]

        if added := self._add(new_rows):
            (self.latest,) = added
        for outcome in overruled:
            if outcome.state is not State.replaced and outcome.decision.verdict is not Verdict.skip:
                log.warning("This overrules: %s.", outcome.decision)

    def undo(
        self, wanted: Sequence[str] = (), count: int = 1, by: str | None = None
    ) -> list[Decision]:
        """Take back the decisions with these ids, or one's last `count` about these words."""
        author = _author(by)
        undone: list[Decision] = []

        def new_rows(standing: Standing) -> list[Decision]:
            undone.extend(_to_undo(standing, wanted, count, author))
            return [
                Decision("", Verdict.undo, old.words, old.synset, by=author, replaces=_ids(old))
                for old in undone
            ]

        self._add(new_rows)
        return undone

    def _add(self, new_rows: Callable[[Standing], list[Decision]]) -> list[Decision]:
        """The tables are read under the lock, so that no row of another process is lost."""
        target = self.tables[0]
        try:
            with locked(target):
                tables = self._read()
                standing = self._weighed(tables)
                if rows := _stamped(new_rows(standing), standing):
                    typed = standing.completed_rows()
                    completed = [row for row in typed if row.place and row.place.table == target]
                    tables[0].save(completed, rows)
                    warn_of_recorded_order(completed)
                return rows
        except OSError as error:
            raise InputError(
                f"{target}: nothing was saved, and the table is as it was ({error.strerror})"
            ) from error


def require_table(path: Path) -> None:
    if not path.is_file():
        similar = _similar_table(path)
        hint = f"; did you mean {similar}?" if similar else ""
        raise InputError(f"there is no table of decisions at {path}{hint}")


def require_table_or_new_name(path: Path) -> None:
    """A table that the user names may be new, unless its name looks like a slip."""
    if path.is_file():
        return
    if path.exists() or not path.parent.is_dir():
        require_table(path)
    if similar := _similar_table(path):
        raise InputError(
            f"there is no table of decisions at {path}; did you mean {similar}? "
            "To start a table of that name, make it as an empty file"
        )
    log.warning("There is no table at %s yet. Your first decision starts it.", path)


def _similar_table(path: Path) -> Path | None:
    tables = {
        file.stem.lower(): file
        for file in sorted(path.parent.glob("*"))
        if file.suffix.lower() in _TABLE_SUFFIXES and file.is_file()
    }
    matches = difflib.get_close_matches(path.stem.lower(), tables, 1, _TYPO_SIMILARITY)
    return tables[matches[0]] if matches else None


def _version(path: Path) -> tuple[int, ...] | None:
    if not path.exists():
        return None
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _author(by: str | None) -> str:
    return " ".join((by or os.environ.get(USER_VARIABLE) or getpass.getuser()).split())


def _ids(decision: Decision) -> frozenset[str]:
    return frozenset({decision.id})


def _stamped(drafts: list[Decision], standing: Standing) -> list[Decision]:
    when = datetime.now().astimezone().isoformat(timespec="seconds")
    last_serial = max((row.serial for row in standing.rows), default=0)
    rows = []
    for serial, draft in enumerate(drafts, last_serial + 1):
        content = [draft.verdict, *draft.words, draft.synset, draft.becomes, draft.by, when]
        rows.append(replace(draft, id=new_id(serial, content), when=when))
    return rows


def _repeated_by(new: Decision, standing: Standing) -> Decision | None:
    """A key that is pressed twice makes one decision, which one `undo` takes back."""
    for outcome in standing.outcomes:
        old = outcome.decision
        same = (old.verdict, old.synset, old.by) == (new.verdict, new.synset, new.by)
        same = same and old.becomes == new.becomes
        adds_nothing = same and set(old.words) == set(new.words) and new.replaces <= old.replaces
        if adds_nothing and outcome.state is State.holds:
            return old
    return None


def newest_first(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Typed rows have no serial number, so among them the lower row counts as the newer."""
    return sorted(outcomes, key=lambda outcome: outcome.decision.serial)[::-1]


def _to_undo(standing: Standing, wanted: Sequence[str], count: int, author: str) -> list[Decision]:
    decisions = [each.decision for each in newest_first(standing.outcomes) if not each.undone]
    ids = {decision.id for decision in decisions}
    if wanted and set(wanted) <= ids:
        return [decision for decision in decisions if decision.id in wanted]
    # A row that names nobody is from before names were recorded, or was typed into the table.
    mine = [decision for decision in decisions if decision.by in (author, "")]
    matching = [decision for decision in mine if is_about(decision, wanted)]
    if not matching:
        about = f" about {', '.join(wanted)}" if wanted else ""
        raise InputError(
            f"{author} has no decision{about} to undo. `dmhr decisions` lists everybody's, "
            "and `dmhr undo ID` takes back any of them"
        )
    return matching[:count]


def is_about(decision: Decision, words: Sequence[str]) -> bool:
    """It has all these words, and their part of speech if they are typed with one."""
    typed_tags = {tag_of(word) for word in words} - {None}
    tags = {tag_of(word) for word in decision.words} - {None}
    if typed_tags and tags and typed_tags != tags:
        return False
    lemmas = decision.lemmas or set(decision.members)  # a gloss has no words of its own
    return all(lemma_in(untagged(word)) in lemmas for word in words)
