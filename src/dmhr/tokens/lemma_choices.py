"""The lemmas chosen for a whole corpus, once for each distinct entry: a form, lemma and tags."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.annotate.conllu import COLUMNS
from dmhr.annotate.lemmas.adjectives import ENTRIES_NEEDED
from dmhr.annotate.lemmas.batches import ScoredBatch
from dmhr.annotate.lemmas.choice import Chooser
from dmhr.annotate.lemmas.lexicon import Lexicon
from dmhr.annotate.lemmas.spelling import Speller
from dmhr.annotate.lemmas.token import Token
from dmhr.config.sources import ReadOptions
from dmhr.core.files import StrPath
from dmhr.core.hashing import stable_ids
from dmhr.core.progress import Progress, tracked
from dmhr.core.storage import writing
from dmhr.core.text import normalise
from dmhr.tokens.conll.entries import entries_of
from dmhr.tokens.conll.lines import Lines
from dmhr.tokens.conll.marks import search_only_lines
from dmhr.tokens.conll.spans import Span
from dmhr.tokens.rewrites import STORED_KIND, forms_of, store_spellings
from dmhr.tokens.vocabulary.tally import tally

# Frequencies are estimated from this many of the commonest entries, which bounds the memory.
_MOST_LEARNT = 3_000_000
_ENTRIES_PER_BATCH = 10_000
_UNCHANGED = -1

Files = list[tuple[str, ReadOptions]]


def decide_lemmas(
    to_choose: Files,
    with_own_lemmas: Files,
    lemmas_path: StrPath,
    spellings_path: StrPath,
    threads: int = 1,
) -> None:
    """Choose the lemmas of the first files, and the dictionary's spellings for all of them."""
    lexicon = Lexicon.load(only=None if to_choose else ENTRIES_NEEDED)
    speller = Speller(lexicon)
    _choose_lemmas(to_choose, Chooser(lexicon), speller, lemmas_path, threads)
    if with_own_lemmas:
        kept, _ = _sorted_entry_counts(with_own_lemmas)
        for token, count in _counted_tokens(_commonest(kept), "Spelling lemmas"):
            speller.count(token, count)
    store_spellings(speller.spellings(), spellings_path)


def _choose_lemmas(
    files: Files, chooser: Chooser, speller: Speller, path: StrPath, threads: int
) -> None:
    """Store the entries whose lemma or tag changes, for `rewrites.chosen_lemmas` to apply."""
    kept, search_only = _sorted_entry_counts(files)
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


def _sorted_entry_counts(files: Files) -> tuple[pa.Table, pa.Table]:
    """The entries of kept text, and the others, which must not sway the choices for kept text.

    Both are summed and sorted by lower-cased form, so that no choice depends on the sharding.
    """
    counted = tally(_entry_counts_by_batch(files), entry=pa.string(), is_kept=pa.bool_())
    counted = counted.append_column("form", pc.utf8_lower(forms_of(counted["entry"])))
    counted = counted.sort_by([("form", "ascending"), ("entry", "ascending")]).drop_columns("form")
    kept, others = counted.filter(counted["is_kept"]), counted.filter(pc.invert(counted["is_kept"]))
    return kept, others.filter(pc.invert(pc.is_in(others["entry"], kept["entry"])))


def _entry_counts_by_batch(files: Files) -> Iterator[pa.Table]:
    for file, options in tracked(files, "Counting forms", "files"):
        # What is skipped here is reported later, when the file is encoded.
        texts = Span(Path(file), file).texts(options, lambda name: None, lambda stream: None)
        for _, batches in texts:
            for batch in batches:
                yield from _entry_counts(Lines(batch))


def _entry_counts(lines: Lines) -> Iterator[pa.Table]:
    token_lines = np.flatnonzero(~lines.blank & ~lines.comment & (lines.columns == COLUMNS))
    entries = entries_of(lines, token_lines)
    is_kept = ~search_only_lines(lines)[token_lines]
    for side in (True, False):
        codes = entries.indices.to_numpy()[is_kept == side]
        counts = np.bincount(codes, minlength=len(entries.dictionary))
        sides = np.full(len(counts), side)
        table = pa.table({"entry": entries.dictionary, "is_kept": sides, "count": counts})
        yield table.filter(counts > 0)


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
