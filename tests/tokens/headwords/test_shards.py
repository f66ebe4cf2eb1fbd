"""The workflow's steps, with their stored words, signs and counts, give the plain way's table."""

import random
from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc
import pytest
from small_parses import conllu_of

from dmhr.errors import InputError
from dmhr.tokens import scanning
from dmhr.tokens.conll import spans
from dmhr.tokens.counts import COUNTS_SCHEMA, counts_of, counts_path, read_counts
from dmhr.tokens.encoding import encode
from dmhr.tokens.headwords.decide import with_headwords
from dmhr.tokens.headwords.evidence import judged
from dmhr.tokens.headwords.shards import counted_cues, write_survey, write_tokens
from dmhr.tokens.scans import sections_of
from dmhr.tokens.table import read_whole
from dmhr.tokens.whole_text import search_only_path

TOKENS = [
    *("se sebe Px--sa", "bojim bojati Vmr1s", "gradi graditi Vmr3s", "može moći Vmr3s"),
    *("vratiti vratiti Vmn", "zid zid Ncmsan", "Most Most Npmsn", "most most Ncmsn"),
    *("HDZ HDZ Npmsn", "Marko Marko Npmsn", "i i Cc", ", , Z"),
]
SEARCH_ONLY = "# search_only = short_sentence\n"


@pytest.fixture
def small_sections(monkeypatch):
    monkeypatch.setattr(spans, "BATCH_BYTES", 500)
    monkeypatch.setattr(scanning, "ROW_GROUP_TOKENS", 40)
    monkeypatch.setattr(scanning, "SECTION_TOKENS", 150)


def through_the_steps(folder, *files, rewrites=()):
    scan, survey, table = folder / "scan", folder / "survey", folder / "tokens.parquet"
    scanning.write_scan(scanning.open_shard(files), scan)
    write_survey(scan, survey, rewrites)
    write_tokens(scan, survey, table, judged(counted_cues(survey)))
    return table


def random_sentences(seed):
    rng = random.Random(seed)
    return [conllu_of("|".join(rng.choices(TOKENS, k=rng.randint(1, 9)))) for _ in range(120)]


def summed(counts):
    tokens, after_word = Counter(), Counter()
    for table in counts:
        for row in table.to_pylist():
            key = row["form"], row["word"], row["headword"], row["tag"]
            tokens[key] += row["count"]
            after_word[key] += row["after_word"]
    return tokens, +after_word


@pytest.mark.parametrize("seed", range(2))
def test_sections_give_the_table_and_the_counts_of_the_whole(tmp_path, request, seed):
    file = tmp_path / "a.conllu"
    file.write_text("".join(random_sentences(seed)), "utf-8")
    encode([file], tmp_path / "whole.parquet", decide=with_headwords)
    whole = read_whole(tmp_path / "whole.parquet")
    rows = whole.to_pylist()
    assert {"HDZ_N", "Most_N", "most_N", "bojati se_V"} <= {row["headword"] for row in rows}

    request.getfixturevalue("small_sections")
    table = through_the_steps(tmp_path, file)
    assert len(sections_of(tmp_path / "scan")) > 2
    assert read_whole(table).to_pylist() == rows

    keys = [(row["form"], row["word"], row["headword"], row["tag"]) for row in rows]
    after_word = [
        keys[n] for n, row in enumerate(rows) if row["position"] > 1 and keys[n - 1][3] != "Z"
    ]
    expected = Counter(keys), Counter(after_word)
    assert summed(read_counts([counts_path(table)], COUNTS_SCHEMA.names)) == expected
    assert summed([counts_of(whole)]) == expected


def test_dropped_sentences_are_counted_apart(tmp_path, small_sections):
    file = tmp_path / "a.conllu"
    kept, dropped = conllu_of("zid zid Ncmsn|i i Cc"), conllu_of("i i Cc|HDZ HDZ Npmsn")
    file.write_text((kept * 2 + SEARCH_ONLY + dropped) * 50, "utf-8")
    table = through_the_steps(tmp_path, file)
    entries = pa.concat_tables(section.entries() for section in sections_of(tmp_path / "scan"))
    sums = entries.group_by("entry").aggregate([("kept", "sum"), ("search_only", "sum")])
    counts = {
        entry.split("\t")[0]: rest for entry, *rest in zip(*sums.to_pydict().values(), strict=True)
    }
    assert counts == {"zid": [100, 0], "i": [100, 50], "HDZ": [0, 50]}
    others = read_whole(search_only_path(table))
    assert others["headword"].to_pylist() == ["i_C", "HDZ_N"] * 50
    assert others["kept_before"].to_pylist()[::2] == list(range(4, 201, 4))
    tokens, _ = summed(read_counts([counts_path(table)], COUNTS_SCHEMA.names))
    assert {key[0]: count for key, count in tokens.items()} == {"zid": 100, "i": 100}


def test_a_bare_file_is_refused_among_others_unless_it_gets_lemmas(tmp_path, small_sections):
    good, bare = tmp_path / "good.conllu", tmp_path / "bare.conllu"
    good.write_text("".join(random_sentences(0)), "utf-8")
    bare.write_text(conllu_of("zida _ Ncmsg|zida _ Ncmsg|i i Cc") * 70, "utf-8")
    with pytest.raises(InputError, match="bare.conllu: most tokens have no lemma"):
        through_the_steps(tmp_path, good, bare)

    def lemmatise(entries):
        return pc.replace_substring(entries, "zida\t_", "zida\tzid")

    table = through_the_steps(tmp_path, good, bare, rewrites=[lemmatise])
    assert read_whole(table)["word"].to_pylist()[-3:] == ["zid_N", "zid_N", "i_C"]
