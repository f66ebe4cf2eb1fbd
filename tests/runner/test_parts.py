import re
from unittest.mock import patch

import pytest

from dmhr.config.sources import Source
from dmhr.errors import InputError
from dmhr.runner.parts import plan_parts

MB = 2**20


def plan(files, size=1000, shard_mb=32, **settings):
    with patch("os.path.getsize", return_value=size):
        return plan_parts([Source(name="moj izvor", files=files, **settings)], shard_mb)


def test_names_are_safe_distinct_and_free_of_absolute_paths():
    files = ["/home/x/a.txt", "/home/y/a.txt", "/home/č.txt", "/home/ć.txt", "/home/A.txt"]
    files += [{"url": "https://x.hr/v/b%20c.txt", "sha256": "0" * 64}, {"generated": "g.jsonl"}]
    parts = plan(files)
    assert len({name.lower() for name in parts}) == len(files)
    assert all(re.fullmatch(r"[A-Za-z0-9_.-]+", name) for name in parts)
    labels = {label for part in parts.values() for label in part.labels}
    assert labels == {"x/a.txt", "y/a.txt", "home/A.txt", "č.txt", "ć.txt", "b c.txt", "g.jsonl"}


@pytest.mark.parametrize("count", [3, 2000])
def test_adding_a_file_changes_one_part(count):
    files = [f"texts/{number}.txt" for number in range(count)]
    before, after = plan(files), plan(["new/x.txt", *reversed(files)])
    assert len(after) <= 32
    assert sorted(file.path for part in before.values() for file in part.files) == sorted(files)
    assert sum(before.get(name) != part for name, part in after.items()) == 1
    assert [name for name in after if name in before] == list(before)


def test_shards_follow_the_unpacked_size():
    parts = plan(["a.txt", "b.txt.gz"], size=33 * MB)
    assert [part.shards for part in parts.values()] == [2, 4]
    assert list(plan(["a.txt", "b.txt.gz"], size=33 * MB, shard_mb=1)) == list(parts)
    assert [part.shards for part in plan(["a.txt"], size=0).values()] == [1]


def test_a_regrouped_source_is_divided_by_url():
    files = [f"{number:02}.xml.gz" for number in range(14)]
    parts = list(plan(files, size=650 * MB, format="vertical", annotate=False).values())
    assert [part.bucket for part in parts] == list(range(128))
    assert all(
        [file.path for file in part.files] == files and part.buckets == 128 and not part.annotate
        for part in parts
    )


def test_the_extension_decides_the_format():
    parts = plan(["a.CONLLU.gz", "b.xml", "c.jsonl.zst", "d"]).values()
    assert [(part.format, part.parsed, part.annotate) for part in parts] == [
        ("conll", True, False),
        ("tei", False, True),
        ("jsonl", False, True),
        ("text", False, True),
    ]


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("a.doc", {}, "a.doc.*plain text"),
        ("a.txt", {"annotate": False}, "needs lemmas and tags"),
        ("a.vert", {"annotate": False, "columns": ["form"]}, "`lemma` and `msd`"),
        ("a.conll", {"annotate": True}, "remove `annotate`"),
        ("a.xml", {"lines_per_document": 20}, "only for the format `text`"),
        ("a.txt", {"lines_per_document": 20, "layout": "lines"}, "not both"),
    ],
)
def test_settings_that_cannot_work_are_refused(name, settings, message):
    with pytest.raises(InputError, match=message):
        plan([name], **settings)
