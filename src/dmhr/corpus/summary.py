"""The drop counts and examples of the whole corpus, as tables."""

from collections import defaultdict
from collections.abc import Iterable

import pandas as pd

from dmhr.core.progress import log
from dmhr.corpus.drops import LEVELS, Drops
from dmhr.errors import InputError


def summarise(
    parts: Iterable[tuple[str, Drops]], has_parsed_text: bool
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Add up (source, drops) pairs into a table of counts and one of examples."""
    total = Drops()
    sources: dict[str, Drops] = defaultdict(Drops)
    for source, drops in parts:
        total.update(drops)
        sources[source].update(drops)
    if not total.tokens("kept") and not has_parsed_text:
        raise InputError(
            f"nothing is left of the corpus after filtering:\n{total}\n{total.listing()}\n"
            "Check each source's `format`, `layout` and `encoding`, and the `filters` settings"
        )
    if skipped := total.skipped_files():
        log.warning("Skipped, as they hold no corpus text:\n%s", "\n".join(sorted(skipped)))
    examples = [
        (reason, source, text)
        for reason in LEVELS
        for source in sorted(sources)
        for text in sources[source].texts(reason)
    ]
    return pd.DataFrame(total.rows()), pd.DataFrame(examples, columns=["reason", "source", "text"])
