"""Score the annotator's own lemmas and the chosen ones against gold lemmas."""

from pathlib import Path

from dmhr.annotate.conllu import parse_sentences
from dmhr.annotate.lemmas.accuracy import lemma_table
from dmhr.annotate.lemmas.lexicon import Lexicon
from dmhr.annotate.lemmas.sentences import count_tokens, rewritten, spelled_tokens
from dmhr.annotate.treebank import read_treebank
from dmhr.core.tables import write_table
from dmhr.runner.job import start

settings = start(snakemake)
predicted = parse_sentences(Path(snakemake.input.predicted).read_text("utf-8"))
chosen = spelled_tokens(count_tokens(predicted), Lexicon.load())
versions = {
    settings["annotator"]: predicted,
    "chosen": [rewritten(sentence, chosen) for sentence in predicted],
}
table = lemma_table(read_treebank(snakemake.input.gold, trees=False), versions)
write_table(table.assign(note=settings["note"]), snakemake.output[0])
