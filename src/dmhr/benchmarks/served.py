"""Every request of the served page, on a small and on a large experiment."""

import time
from pathlib import Path
from statistics import median
from typing import Any

import pandas as pd

from dmhr.api.experiment import Experiment
from dmhr.core.text import lemma_of
from dmhr.index.concordance import SORTS
from dmhr.web.server import create_app

_WORDS = 5
_SAMPLE = 200
# The place of the first word that is asked for, among the nouns by frequency.
_RANKS = {"commonest": 0, "ordinary": 500}
_WARMING_RANK = 300


def _requests(run: Experiment, word: str, other: str) -> dict[str, tuple[str, dict[str, Any]]]:
    lemma, part = lemma_of(word), next(iter(run.index.offered_parts))
    collocate = run.sketch(word, 1, 1).word[0]
    lines = run.concordance(f'[headword="{word}"] [headword=".*_[NAV]"]', 1, sort="good")
    phrase, (start, end) = lines.match[0], lines.attrs["spans"][0]
    form = run.forms(word).form.iloc[-1]
    with_gap = f'[headword=".*_V"] []{{0,2}} [headword="{word}"]'
    return {
        "start": ("start", {}),
        "search": ("search", {"text": lemma}),
        "search for a form": ("search", {"text": form}),
        "search for a typo": ("search", {"text": f"{lemma}qx"}),
        "word": ("entry", {"word": word}),
        "word, long sketch": ("entry", {"word": word, "top": "long"}),
        "word in a part": ("entry", {"word": word, "where": part}),
        "neighbours in all models": ("near", {"word": word}),
        **{f"concordance, {sort}": ("concordance", {"text": word, "sort": sort}) for sort in SORTS},
        "concordance in a part": ("concordance", {"text": word, "where": part}),
        "concordance of a phrase": ("concordance", {"text": phrase}),
        "concordance of a row": ("concordance", {"text": word, "collocate": collocate}),
        "concordance of CQL with a gap": ("concordance", {"text": with_gap}),
        "concordance of a wildcard": ("concordance", {"text": f"*{lemma[1:]}"}),
        "concordance, filtered": ("concordance", {"text": word, "near": collocate}),
        "concordance, sampled": ("concordance", {"text": word, "sample": _SAMPLE}),
        "a sample as xlsx": ("concordance.xlsx", {"text": word, "sample": _SAMPLE, "context": 1}),
        "an opened line": ("line", {"start": start, "end": end, "context": 1}),
        "frequency by form": ("frequency", {"text": word, "by": "lc"}),
        "frequency by source": ("frequency", {"text": word, "by": "source"}),
        "frequency of pairs": ("frequency", {"text": with_gap, "by": "lemma"}),
        "frequency as csv": ("frequency.csv", {"text": word, "by": "tag"}),
        "collocates": ("collocates", {"text": word}),
        "word list": ("wordlist", {"pos": "N", "match": f"*{lemma[-2:]}"}),
        "sketch of a phrase": ("sketch", {"text": phrase}),
        "terms": ("terms", {}),
        "terms of a part": ("terms", {"where": part}),
        "compare": ("compare", {"first": word, "second": other}),
        "keywords": ("keywords", {"where": part}),
        "sketch as xlsx": ("sketch.xlsx", {"text": word}),
        "neighbours as csv": ("neighbours.csv", {"word": word}),
        "synonyms for a word": ("synonyms", {"word": word}),
        "senses for a word": ("senses", {"word": word}),
        "a word's synsets": ("listed", {"word": word}),
        "search for synsets": ("synsets", {"text": lemma}),
        "queue of words": ("proposals", {"kind": "words"}),
        "queue of pairs": ("proposals", {"kind": "pairs"}),
        "queue of groups": ("proposals", {"kind": "groups"}),
        "decisions": ("decisions", {}),
        "export of the wordnet": ("export", {"format": "tab"}),
    }


def _milliseconds(results: Path) -> dict[tuple[str, str], float]:
    """The median over five words, each asked for once, on a server that has been used.

    `first` is each request's first time, which includes whatever it opens and then keeps.
    """
    run = Experiment(results)
    client = create_app(run).test_client()
    nouns = run.run.headwords.most_frequent(2000, "N")
    times: dict[tuple[str, str], list[float]] = {}
    for kind, rank in {"warming": _WARMING_RANK, **_RANKS}.items():
        for word, other in zip(nouns[rank:][:_WORDS], nouns[rank + 1 :], strict=False):
            for name, (path, query) in _requests(run, word, other).items():
                started = time.perf_counter()
                response = client.get(f"/api/{path}", query_string=query)
                times.setdefault((name, kind), []).append(1000 * (time.perf_counter() - started))
                if response.status_code != 200:
                    raise ValueError(f"{results}: {name} for {word}: {response.text}")
    firsts = {
        (name, "first"): values[0] for (name, kind), values in times.items() if kind == "warming"
    }
    return firsts | {key: median(values) for key, values in times.items() if key[1] in _RANKS}


def run(small: Path, large: Path) -> pd.DataFrame:
    table = pd.DataFrame({"small_ms": _milliseconds(small), "large_ms": _milliseconds(large)})
    table = table.assign(times=table.large_ms / table.small_ms, small=small.name, large=large.name)
    return table.rename_axis(["request", "nouns"]).reset_index()
