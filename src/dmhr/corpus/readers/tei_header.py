"""The author, title and date of a work, from its TEI header."""

from lxml import etree

from dmhr.corpus.documents import Fields

_TITLES = ("fileDesc/titleStmt/title[@type='main']", "fileDesc/titleStmt/title")
_AUTHORS = "fileDesc/titleStmt/author"
# The date on which the text was made comes first, and that of the electronic edition last.
_DATES = (
    "profileDesc/creation//date",
    "profileDesc/settingDesc//date",
    "fileDesc/sourceDesc//*[@type='firstEdition']//date",
    "fileDesc/sourceDesc//*[@type='printSource']//date",
    "fileDesc/sourceDesc//date",
    "fileDesc/publicationStmt//date",
)


def fields_of(header: etree._Element) -> Fields:
    """`header` has tags without namespaces. Each author of a joint work gets a pair."""
    fields = [("author", _text(author)) for author in header.iterfind(_AUTHORS)]
    titles = [_text(title) for path in _TITLES for title in header.iterfind(path)]
    dates = [_date(date) for path in _DATES for date in header.iterfind(path)]
    fields.append(("title", next(filter(None, titles), "")))
    fields.append(("date", next(filter(None, dates), "")))
    return tuple((name, value) for name, value in fields if value)


def _date(element: etree._Element) -> str:
    return element.get("when") or element.get("from") or _text(element)


def _text(element: etree._Element) -> str:
    """The parts of a name may be elements without any space between them."""
    for part in element.iter("forename", "surname"):
        part.tail = part.tail or " "
    return " ".join("".join(element.itertext()).split())
