"""Writing OMW's format: from entries, and with a revision."""

from collections import Counter, defaultdict

from dmhr.dictionary.entries import plain_id
from dmhr.dictionary.model import DEFINITION, EXAMPLE, GAP, LEMMA, About, Entry
from dmhr.dictionary.omw.reading import CROATIAN, cells_of, entry_in, is_fact, language_of
from dmhr.dictionary.revision import Correction, Credit, Revision


def as_omw(entries: list[Entry], about: About) -> list[str]:
    lines = [f"# {about.label}\t{CROATIAN}\t{about.url}\t{about.licence}"]
    written: Counter[tuple[str, str]] = Counter()
    for synset, kind, text in sorted(entries, key=lambda entry: entry.synset):
        if kind in (LEMMA, GAP):
            lines.append(_line(synset, CROATIAN, LEMMA, text))
        elif kind in (DEFINITION, EXAMPLE):  # each kind is numbered within its synset
            lines.append(_line(synset, CROATIAN, kind, str(written[synset, kind]), text))
            written[synset, kind] += 1
    return lines


def _line(synset: str, language: str, kind: str, *texts: str) -> str:
    label = f"{language}:{kind}" if language else kind
    return "\t".join([synset, label, *(" ".join(text.split()) for text in texts)])


def rows_beyond_entries(lines: list[str]) -> int:
    """How many rows only this format can hold, such as counts and other languages' words."""
    facts = list(filter(is_fact, map(cells_of, lines)))
    language = language_of(facts)
    return len([cells for cells in facts if entry_in(cells, language) is None])


class OmwReviser:
    """Every line that the revision does not touch stays as it is, and where it is."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        rows = list(map(cells_of, lines))
        self._language = language_of(rows)
        self._facts = {number: cells for number, cells in enumerate(rows) if is_fact(cells)}
        self._written_ids = {plain_id(cells[0]): cells[0] for cells in self._facts.values()}
        self._entries = {
            number: entry
            for number, cells in self._facts.items()
            if (entry := entry_in(cells, self._language))
        }

    def revised(self, revision: Revision) -> list[str]:
        """New rows follow their synset's last one, and new synsets come at the end."""
        additions = self._added_lines(revision)
        corrections = {Entry(fix.synset, LEMMA, fix.written): fix for fix in revision.corrections}
        last_lines = {plain_id(cells[0]): number for number, cells in self._facts.items()}
        ending_at = {number: synset for synset, number in last_lines.items()}
        lines = []
        for number, line in enumerate(self._lines):
            if number in self._entries and self._entries[number] in corrections:
                lines += _corrected(line, corrections[self._entries[number]])
            else:
                lines.append(line)
            if number in ending_at:
                lines += additions.pop(ending_at[number], [])
        for synset in sorted(additions):
            lines += additions[synset]
        return lines + _credit_lines(revision)

    def _added_lines(self, revision: Revision) -> dict[str, list[str]]:
        lines = defaultdict(list)
        for synset, text, _credit in revision.members:
            written_id = self._written_ids.get(synset, synset)
            lines[synset].append(_line(written_id, self._language, LEMMA, text))
        definitions = Counter(
            entry.synset for entry in self._entries.values() if entry.kind == DEFINITION
        )
        for synset, text, _credit in revision.glosses:
            written_id, number = self._written_ids.get(synset, synset), str(definitions[synset])
            lines[synset].append(_line(written_id, self._language, DEFINITION, number, text))
        return lines


def _corrected(line: str, correction: Correction) -> list[str]:
    if not correction.corrected:
        return []
    cells = line.split("\t")
    cells[2] = correction.corrected
    return ["\t".join(cells)]


def _credit_lines(revision: Revision) -> list[str]:
    """They are comments, since readers of the format take a row's last cell for its text."""
    lines = []
    for synset, text, credit in revision.members + revision.glosses:
        lines += _credit_line(synset, "accepted", credit, text)
    for synset, written, corrected, credit in revision.corrections:
        lines += _credit_line(synset, "corrected" if corrected else "dropped", credit, written)
    return lines


def _credit_line(synset: str, action: str, credit: Credit, text: str) -> list[str]:
    if credit.is_automatic:
        return [f"# {synset}\tautomatic, with confidence {credit.confidence:.2f}\t{text}"]
    return [f"# {synset}\t{action} by {credit.by}\t{text}"] if credit.by else []
