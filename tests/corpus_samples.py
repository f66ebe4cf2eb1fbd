"""Small Croatian texts, and the filter stage as one call."""

from pathlib import Path
from typing import NamedTuple

import yaml
from conftest import ROOT

from dmhr.config.sources import FilterSettings, ReadOptions
from dmhr.corpus.blocks import SEARCH_ONLY, read_blocks
from dmhr.corpus.drops import Drops
from dmhr.corpus.filter_files import read_files, write_filtered

FILTERS = FilterSettings(**yaml.safe_load((ROOT / "config.yaml").read_bytes())["filters"])
LINES = [
    "Naša stara kuća stoji na brežuljku iznad rijeke. Ljeti u njoj žive djed i baka.",
    "Svake jeseni beremo grožđe, a susjedi nam rado pomažu. Džep je pun oraha.",
    "Kad padne snijeg, djeca se cijelo poslijepodne sanjkaju niz padinu.",
]
SENTENCES = [
    "Naša stara kuća stoji na brežuljku iznad rijeke .",
    "Ljeti u njoj žive djed i baka .",
    "Svake jeseni beremo grožđe , a susjedi nam rado pomažu .",
    "Džep je pun oraha .",
    "Kad padne snijeg , djeca se cijelo poslijepodne sanjkaju niz padinu .",
]
DOCUMENT = "\n".join(LINES) + "\n"


class Filtered(NamedTuple):
    blocks: list[str]
    drops: Drops

    @property
    def text(self):
        return "".join(self.blocks)

    @property
    def rows(self):
        """Each kept sentence's rows. All sentences are checked to be valid CoNLL-U."""
        sentences = []
        assert all(block.endswith("\n\n") for block in self.blocks)
        for sentence in self.text.split("\n\n")[:-1]:
            rows = [line.split("\t") for line in sentence.splitlines() if line[0] != "#"]
            assert rows and all(len(row) == 10 and all(row) for row in rows)
            assert [row[0] for row in rows] == [str(n + 1) for n in range(len(rows))]
            if SEARCH_ONLY not in sentence:
                sentences.append(rows)
        return sentences

    @property
    def sentences(self):
        return [" ".join(row[1] for row in rows) for rows in self.rows]

    def ids(self, kind):
        start = f"# {kind} id = "
        return [line[len(start) :] for line in self.text.split("\n") if line.startswith(start)]

    @property
    def dropped(self):
        """The reasons that dropped anything, with their sentence counts."""
        rows = self.drops.rows()
        return {row[1]: row[3] for row in rows if row[0] != "corpus" and any(row[2:])}


def store(folder, passages, drops, filters=None, threads=1):
    files = folder / "out.conllu.zst", folder / "out.blocks.tsv"
    write_filtered(
        passages, FILTERS.model_copy(update=filters), drops, *files, folder / "documents", threads
    )
    return Filtered(list(read_blocks(*files)), drops)


def run(folder, content, name="a.txt", filters=None, threads=1, **reading):
    """Filter one file with this content, or the existing one if that is None."""
    path, drops = Path(folder, name), Drops()
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return store(
        folder,
        read_files([path], [name], "s", ReadOptions(**reading), drops),
        drops,
        filters,
        threads,
    )


def vertical_paragraph(url, *sentences):
    """A paragraph in hrWaC's format. The lemma is the lower-cased form."""
    body = "".join(
        "<s>\n"
        + "".join(
            ("" if form.isalpha() else "<g/>\n") + f"{form}\t{form}\t{form.lower()}\tX{len(form)}\n"
            for form in sentence.split()
        )
        + "</s>\n"
        for sentence in sentences
    )
    return f'<p urldomain="x.hr" url="{url}" lang="hr" langdistr="hr:-0.4|sr:-0.5">\n{body}</p>\n'


def as_vertical(conllu):
    """Tagged CoNLL-U in hrWaC's form: paragraphs out of order, tied together by their URL."""
    paragraphs = []
    for number, document in enumerate(conllu.split("# newdoc")[1:]):
        for paragraph in document.split("# newpar")[1:]:
            lines = [f'<p urldomain="example.hr" url="http://example.hr/{number}" lang="hr">']
            for sentence in paragraph.strip().split("\n\n"):
                rows = [row for line in sentence.split("\n") if len(row := line.split("\t")) == 10]
                lines += ["<s>", *("\t".join(row[n] for n in (1, 1, 2, 4)) for row in rows), "</s>"]
            paragraphs.append("\n".join([*lines, "</p>\n"]))
    shuffled = paragraphs[::2] + paragraphs[1::2]
    return "".join(['<corpus id="synthetic" lang="hr">\n', *shuffled, "</corpus>\n"])
