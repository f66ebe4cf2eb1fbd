"""A spreadsheet runs a cell that starts like a formula. A leading apostrophe keeps it text."""

import re
from typing import Any

# A sign before digits alone starts a number. Apostrophes before the sign are guarded too, so that
# removing one guard gives back exactly the text that was written.
_FORMULA_START = r"'*[=+@-](?![\d.]*$)"
_NEEDS_GUARD = re.compile(_FORMULA_START)
_GUARDED = re.compile("'" + _FORMULA_START)


def as_text(cell: Any) -> Any:
    """The cell to write: `=1+1` becomes `'=1+1`."""
    return f"'{cell}" if isinstance(cell, str) and _NEEDS_GUARD.match(cell) else cell


def unguard(cell: Any) -> Any:
    """The text that `as_text` was given."""
    return cell[1:] if isinstance(cell, str) and _GUARDED.match(cell) else cell
