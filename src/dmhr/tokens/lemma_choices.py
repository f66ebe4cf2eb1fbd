"""The lemmas chosen for a whole corpus, once for each distinct entry: a form, lemma and tags."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.annotate.lemmas.adjectives import ENTRIES_NEEDED
from dmhr.annotate.lemmas.batches import ScoredBatch
from dmhr.annotate.lemmas.choice import Chooser
from dmhr.annotate.lemmas.lexicon import Lexicon
from dmhr.annotate.lemmas.spelling import Speller, may_be_respelled
from dmhr.annotate.lemmas.token import Token
from dmhr.core.files import StrPath
from dmhr.core.hashing import stable_ids
from dmhr.core.progress import Progress, tracked
from dmhr.core.storage import writing
from dmhr.core.text import normalise
from dmhr.tokens.rewrites import STORED_KIND, store_spellings
from dmhr.tokens.scans import sections_of
from dmhr.tokens.vocabulary.tally import tally
from dmhr.tokens.words import forms_of, lemmas_of

# Frequencies are estimated from this many of the commonest entries, which bounds the memory.
_MOST_LEARNT = 3_000_000
_ENTRIES_PER_BATCH = 10_000
_UNCHANGED = -1

Scans = Sequence[StrPath]


def decide_lemmas(
    to_choose: Scans,
    with_own_lemmas: Scans,
    lemmas_path: StrPath,
    spellings_path: StrPath,
    threads: int = 1,
) -> None:
    """Choose the lemmas of the first scans, and the dictionary's spellings for all of them."""
    lexicon = Lexicon.load(only=None if to_choose else ENTRIES_NEEDED)
    speller = Speller(lexicon)
    _choose_lemmas(to_choose, Chooser(lexicon), speller, lemmas_path, threads)
    if with_own_lemmas:
        doubtful = _with_doubtful_lemmas(_commonest(_entry_counts(with_own_lemmas, "kept")))
        for token, count in _counted_tokens(_by_form(doubtful), "Spelling lemmas"):
            speller.count(token, count)
    store_spellings(speller.spellings(), spellings_path)


def _choose_lemmas(
    scans: Scans, chooser: Chooser, speller: Speller, path: StrPath, threads: int
) -> None:
    """Store the entries whose lemma or tag changes, for `rewrites.chosen_lemmas` to apply."""
    kept, search_only = _sorted_entry_counts(scans)
    counted = pa.concat_tables([kept, search_only])
    kept_counts = kept["count"].to_numpy()

    def scored(entries: pa.Table, task: str) -> Iterator[ScoredBatch]:
        return chooser.scored(_counted_tokens(entries, task), threads)

    kept_scored: Iterable[ScoredBatch] = scored(kept, "Scoring lemmas")
    if len(kept) <= _MOST_LEARNT:  # so few that their scores can wait in memory
        kept_scored = list(kept_scored)
        chooser.learn(kept_scored)
    else:
        chooser.learn(scored(_commonest(kept), "Estimating frequencies"))
    all_scored = chain(kept_scored, scored(search_only, "Scoring lemmas of dropped sentences"))

    # A replacement is all of an entry but its form, so many entries share one.
    replacement_numbers: dict[str, int] = {}
    choices = np.full(len(counted), _UNCHANGED, np.int32)
    chosen = chooser.choose(_counted_tokens(counted, "Choosing lemmas"), all_scored)
    for row, (old, new) in enumerate(chosen):
        if row < len(kept):
            speller.count(new, int(kept_counts[row]))
        if new != old:
            replacement = f"{new.lemma}\t{new.upos}\t{new.xpos}"
            choices[row] = replacement_numbers.setdefault(replacement, len(replacement_numbers))

    changed = choices != _UNCHANGED
    keys = stable_ids(counted["entry"].filter(changed).to_numpy())
    order = np.argsort(keys)
    with writing(path, STORED_KIND) as out:
        out.array("keys", keys[order])
        out.array("choices", choices[changed][order])
        out.strings("replacements", list(replacement_numbers))


def _sorted_entry_counts(scans: Scans) -> tuple[pa.Table, pa.Table]:
    """The entries of kept text, and the others, which must not sway the choices for kept text.

    Both are summed and sorted by lower-cased form, so that no choice depends on the sharding.
    """
    kept, others = _entry_counts(scans, "kept"), _entry_counts(scans, "search_only")
    others = others.filter(pc.invert(pc.is_in(others["entry"], kept["entry"])))
    return _by_form(kept), _by_form(others)


def _entry_counts(scans: Scans, side: str) -> pa.Table:
    def of_sections() -> Iterator[pa.Table]:
        for scan in tracked(scans, "Counting forms", "shards"):
            for section in sections_of(scan):
                counted = section.entries().select(["entry", side])
                yield counted.filter(pc.field(side) > 0).rename_columns({side: "count"})

    return tally(of_sections(), entry=pa.string())


def _by_form(counted: pa.Table) -> pa.Table:
    counted = counted.append_column("form", pc.utf8_lower(forms_of(counted["entry"])))
    return counted.sort_by([("form", "ascending"), ("entry", "ascending")]).drop_columns("form")


def _with_doubtful_lemmas(counted: pa.Table) -> pa.Table:
    """A lemma's last two letters show whether the speller has a use for it."""
    endings = pc.utf8_slice_codeunits(lemmas_of(counted["entry"]), -2)
    doubtful = [
        ending
        for ending in endings.unique().to_pylist()
        # Normalising may give a lemma another ending.
        if may_be_respelled(ending.lower()) or not ending.isalpha() or normalise(ending) != ending
    ]
    return counted.filter(pc.is_in(endings, pa.array(doubtful, pa.string())))


def _commonest(counted: pa.Table) -> pa.Table:
    if len(counted) <= _MOST_LEARNT:
        return counted
    count_at_limit = np.sort(counted["count"].to_numpy())[-_MOST_LEARNT]
    return counted.filter(pc.field("count") > count_at_limit)


def _counted_tokens(counted: pa.Table, task: str) -> Iterator[tuple[Token, int]]:
    progress = Progress(task, "forms", len(counted))
    for batch in counted.to_batches(_ENTRIES_PER_BATCH):
        entries, counts = batch["entry"].to_pylist(), batch["count"].to_pylist()
        for entry, count in zip(entries, counts, strict=True):
            form, lemma, upos, xpos = normalise(entry).split("\t")
            yield Token(form or "_", lemma, upos, xpos), count
        progress.advance(len(batch))
