"""The tags of web corpora, read line by line, since they are often not valid XML."""

import html
import re
from collections.abc import Sequence

from dmhr.corpus.documents import Fields

TAG = re.compile(r"\s*<([/?!]?[A-Za-z][\w.:-]*)(?=[\s/>])")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});")


def unescape(text: str) -> str:
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text) if "&" in text else text


def attribute(tag: str, name: str) -> str:
    return (
        unescape(match[1]) if (match := re.search(rf'\s{re.escape(name)}="([^"]*)"', tag)) else ""
    )


def fields_in(tags: str, names: Sequence[str]) -> Fields:
    """The first attribute of each name."""
    return tuple((name, attribute(tags, name)) for name in names)
