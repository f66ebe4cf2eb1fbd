"""Our tokens, cut into the pieces that spaCy's tokeniser made of its training text.

The treebank has `2013.`, `npr.` and `NATO-a` as one token each, and so do we. The network only
ever saw `2013 .`, `npr .` and `NATO - a`, and learnt the whole token's tag and arc for each piece.
"""

import re

# The training text has few typographic marks.
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("„“”‟«»", '"')
    | dict.fromkeys("‚‘’‛‹›", "'")
    | dict.fromkeys("‒–—―−", "-")
    | {"…": "..."}
)
_LETTER = r"[^\W\d_]"
_CAPITAL = "[A-ZČĆĐŠŽ]"
_UNITS = "km|m|dm|cm|mm|ha|kg|g|mg|t|m/s|km/h|MB|KB|GB|TB|T|G|M|K|%|[$€£+]"
_LAST_PIECE = re.compile(
    rf"""(?: (?<=[^.])(?<!{_CAPITAL})\.    # a full stop, unless it follows an initial
           | (?<={_CAPITAL}{{2}})\.
           | (?<=\d)(?:{_UNITS})
           | (?<=.)'[sS]
         )$""",
    re.VERBOSE,
)
_INNER_PIECE = re.compile(
    rf"""( (?<={_LETTER})[-,](?={_LETTER})
         | (?<=\d)[-+*^](?=\d)
         | (?<=[^\W_])[:=/](?={_LETTER})
         | (?<=[a-zčćđšž])\.(?={_CAPITAL})
         )""",
    re.VERBOSE,
)
# A letter with a full stop, an address, or a token without letters and digits.
_STAYS_WHOLE = re.compile(r"[a-z]\.|\S*\w\.[a-z]{2,}(?:[/?#]\S*)?|[\W_]+")
_MOST_LAST_PIECES = 2  # as in `5%.`


def with_plain_marks(form: str) -> str:
    return form.translate(_PLAIN_MARKS)


def pieces_of(form: str) -> list[str]:
    form = with_plain_marks(form)
    last_pieces: list[str] = []
    while len(last_pieces) < _MOST_LAST_PIECES and not _STAYS_WHOLE.fullmatch(form):
        if not (last := _LAST_PIECE.search(form)):
            break
        last_pieces.insert(0, last[0])
        form = form[: last.start()]
    if _STAYS_WHOLE.fullmatch(form):
        return [form, *last_pieces]
    return _INNER_PIECE.split(form) + last_pieces
