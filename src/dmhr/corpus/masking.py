"""Mask personal data in text that a table, a report or a log quotes.

The text may be tokenised, so any sign may have spaces around it, and it may be cut short.
Masking too much costs an example a few words, so the patterns err on that side.
"""

import re

# How far past a cut to look, to recognise an address or a number that the cut divides.
_LOOK_AHEAD = 200

_MAILBOX = r"(?<![\w%+])[\w%+]++(?: ?[._+-] ?[\w%+]++){0,5}"
_HOST = r"\w++(?: ?- ?\w++){0,3}"
_DOMAIN_END = r"(?: ?\. ?[a-z][\w-]*+|\.[\w-]++)+"
_AT = r"(?:@|%40|[(\[] ?(?:at|et) ?[)\]])"
_MAIL = (
    rf"{_MAILBOX} ?{_AT} ?{_HOST}{_DOMAIN_END}"
    rf"|{_MAILBOX}@{_HOST}"
    rf"|{_MAILBOX} ?@ ?[\w.-]*+ ?\.?$"
)

_AFTER_SCHEME = r"(?:(?<=://)|(?<=: / / )|(?<=:/ / )|(?<=: // ))"
_SECRET_NAMES = "password|passwd|pass|pwd|lozinka|zaporka|token|secret|key|sig|signature|sessionid"

_NEXT_DIGIT = r"(?:(?:[ ()/–-]{0,5}|\.)\d)"
_PHONE = (
    rf"(?:\+ ?|(?<![\d.,])(?<!\d )00 ?)[1-9]{_NEXT_DIGIT}{{7,}}"  # with a country's code
    # Nine digits or more, since a date has eight, and not the month of a date such as 2004-01-27.
    rf"|(?<![\w.,/])(?<!\d{{4}}-)(?<!\d{{4}} - )(?<!\d{{4}} - \d\d - )0[1-9]{_NEXT_DIGIT}{{7,}}"
    rf"|(?:\+ ?385|(?<![\w.,/])09[1-9]){_NEXT_DIGIT}*$"
)
_PHONE_LABEL = r"(?i:\b(?:tel|telefon\w*|mob|mobitel\w*|fax|faks\w*|gsm)\b)[ .:]*"
_ID_LABEL = r"(?i:\b(?:OIB|JMBG|MBO|IBAN|putovnic\w+|iskaznic\w+))(?: ?- ?\w+)?(?: br\w*)?[ .:]*"

# In this order, since a URL's `user:password@host` also looks like a mail address.
# A pattern's group `label` tells what follows it, and stays.
_MASKS = [
    (re.compile(pattern), mask)
    for pattern, mask in [
        (rf"{_AFTER_SCHEME}[^\s/@]+(?: : [^/@]{{1,80}})? ?@", "[login]"),
        (rf"{_AFTER_SCHEME}[\w.-]+ ?: ?(?!\d+$)[^\s/]*$", "[login]"),
        (rf"(?P<label>(?i:{_SECRET_NAMES}) ?= ?)[^\s&\[]+", "[secret]"),
        (_MAIL, "[mail]"),
        (r"(?<!\w)@\w{2,}", "[account]"),
        (r"\b[A-Z]{2} ?\d\d(?: ?[A-Z]{4})?(?: ?\d){10,}|\bHR ?\d\d(?: ?\d)+$", "[id]"),  # IBAN
        (rf"(?P<label>{_ID_LABEL})(?:[A-Z]{{2}} ?)?\d(?: ?\d){{3,}}", "[id]"),
        (_PHONE, "[phone]"),
        (rf"(?P<label>{_PHONE_LABEL})\d{_NEXT_DIGIT}{{5,}}", "[phone]"),
        (r"(?<!\d)(?:\d{11}|\d{13}|\d{4}(?: ?-? ?\d{4}){3})(?!\d)", "[id]"),  # OIB, JMBG, a card
    ]
]


def masked(text: str) -> str:
    """The text with a label such as `[mail]` in place of each piece of personal data."""
    for pattern, mask in _MASKS:
        kept_label = r"\g<label>" if "label" in pattern.groupindex else ""
        text = pattern.sub(kept_label + mask, text)
    return text


def masked_start(text: str, length: int) -> str:
    """The first `length` characters, masked, and without any personal data that the cut divides."""
    context = text[: length + _LOOK_AHEAD]
    divided = [
        match.start()
        for pattern, _ in _MASKS
        for match in pattern.finditer(context)
        if match.start() < length < match.end()
    ]
    return masked(text[: min(divided, default=length)])
