"""From files to an index without the workflow, with a parser that makes flat trees."""

from corpus_samples import FILTERS

from dmhr.annotate.conllu import DEPREL, FORM, HEAD, LEMMA, UPOS, XPOS, Sentence
from dmhr.annotate.shards import BlockStore, annotate_shard
from dmhr.config.sources import ReadOptions
from dmhr.corpus.blocks import read_blocks
from dmhr.corpus.catalogue import write_catalogue
from dmhr.corpus.drops import Drops
from dmhr.corpus.filter_files import read_files, write_filtered
from dmhr.index.build import TokenTable, build_index
from dmhr.index.concordance import lines_of
from dmhr.index.documents.omissions import count_left_out
from dmhr.index.query.hits import QueryHits
from dmhr.index.query.parser import parse
from dmhr.index.reader import Index
from dmhr.tokens.encoding import encode


class FlatParser:
    def annotate(self, sentences):
        return [Sentence([], list(map(self._parsed, sentence.rows))) for sentence in sentences]

    def _parsed(self, row):
        row = list(row)
        row[LEMMA], row[UPOS], row[XPOS] = row[FORM].lower(), "NOUN", "Ncmsn"
        row[HEAD], row[DEPREL] = ("0", "root") if row[0] == "1" else ("1", "nmod")
        return row


def indexed(folder, contents, shards=1, filters=None, file_names=None, **reading):
    """The files, by their names, are the source `s`. CoNLL-U files are not filtered."""
    folder.mkdir(exist_ok=True)
    for name, content in contents.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    labels = list(contents)
    paths = [folder / label for label in labels]
    tables = [folder / f"{shard}.parquet" for shard in range(shards)]
    if labels[0].endswith(".conllu"):
        write_catalogue([], [], folder / "catalogue", folder / "copies")
        drops = []
        for shard, table in enumerate(tables):
            summary = encode(paths, table, shard=shard, shards=shards, source="s", labels=labels)
            summary.save(table.with_suffix(".json"))
    else:
        drops = [_filter(folder, labels, ReadOptions(**reading), filters)]
        for shard, table in enumerate(tables):
            blocks = read_blocks(
                folder / "text", folder / "blocks", shard, shards, folder / "copies"
            )
            parsed = table.with_suffix(".conllu.zst")
            annotate_shard(blocks, parsed, FlatParser, BlockStore(folder / "parses", "flat"))
            encode([parsed], table, unique_ids=True).save(table.with_suffix(".json"))
    summaries = [table.with_suffix(".json") for table in tables]
    left_out = count_left_out(drops, folder / "catalogue", summaries)
    sources = [TokenTable(table, "s") for table in tables]
    build_index(sources, folder / "catalogue", folder / "index", left_out, file_names)
    return Index(folder / "index")


def _filter(folder, labels, reading, filters):
    drops = Drops()
    passages = read_files([folder / label for label in labels], labels, "s", reading, drops)
    outputs = [folder / name for name in ("text", "blocks", "documents")]
    write_filtered(passages, FILTERS.model_copy(update=filters), drops, *outputs)
    write_catalogue([folder / "documents"], [("s", "s")], folder / "catalogue", folder / "copies")
    drops.save(folder / "drops")
    return folder / "drops"


def sentences_of(index, where=None):
    """A line for each sentence, with the whole of its text as the match."""
    hits = QueryHits(index, parse("<s> []+ </s>"), index.part(where))
    spans, _ = hits.first(100_000)
    return list(lines_of(index, spans))


def texts_by_id(index):
    return {line.sentence: line.match for line in sentences_of(index)}
