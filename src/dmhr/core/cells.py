"""A spreadsheet runs a cell that starts like a formula. A leading apostrophe keeps it text."""

import re
from typing import Any

_FORMULA = r"'*[=+@-](?![\d.]*$)"
_NEEDS_GUARD = re.compile(_FORMULA)
_GUARDED = re.compile("'" + _FORMULA)


def as_text(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and _NEEDS_GUARD.match(cell) else cell


def unguard(cell: Any) -> Any:
    return cell[1:] if isinstance(cell, str) and _GUARDED.match(cell) else cell
