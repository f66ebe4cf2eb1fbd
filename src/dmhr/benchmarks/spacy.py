"""Our reading of a spaCy pipeline against spaCy itself, on the same tokens and one core."""

from collections.abc import Callable
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import Any

from dmhr.annotate.conllu import (
    DEPREL,
    FORM,
    HEAD,
    LEMMA,
    MISC,
    UPOS,
    XPOS,
    Sentence,
    parse_sentences,
)
from dmhr.annotate.file import ready_setup
from dmhr.annotate.setup import load_annotator
from dmhr.benchmarks.measure import Contender, Measured, PeerRow, measure, row
from dmhr.config.loading import load_settings
from dmhr.config.sources import ReadOptions
from dmhr.core.text import GLUED
from dmhr.corpus.drops import Drops
from dmhr.corpus.filter_files import file_passages
from dmhr.corpus.filtering import filtered_blocks
from dmhr.corpus.filters import Filters

Decisions = list[tuple[str, ...]]
_LEAST_AGREEMENT = 99.5


def ours(folder: str, blocks: list[list[Sentence]]) -> Callable[[], Decisions]:
    load_annotator("spacy", folder, {}).annotate(blocks[0][:1])  # loads the compiled kernels
    annotator = load_annotator("spacy", folder, {})
    return lambda: [
        (cells[LEMMA], cells[UPOS], cells[XPOS], cells[HEAD], cells[DEPREL])
        for block in blocks
        for sentence in annotator.annotate(block)
        for cells in sentence.rows
    ]


def stock(folder: str, blocks: list[list[Sentence]]) -> Callable[[], Decisions]:
    """Without the components that we do not use, and with the same sentence bounds."""
    import spacy
    from spacy.tokens import Doc

    pipeline = spacy.load(folder, exclude=["ner", "senter", "attribute_ruler"])

    def document(sentence: Sentence) -> Doc:
        spaces = [cell != GLUED for cell in sentence.column(MISC)]
        starts: Any = [True] + [False] * (len(spaces) - 1)
        return Doc(pipeline.vocab, sentence.column(FORM), spaces, sent_starts=starts)

    def arc(token: Any) -> tuple[str, str]:
        return ("0", "root") if token.head.i == token.i else (str(token.head.i + 1), token.dep_)

    return lambda: [
        (token.lemma_, token.pos_, token.tag_, *arc(token))
        for parsed in pipeline.pipe(map(document, chain.from_iterable(blocks)))
        for token in parsed
    ]


def run(text: Path, repeats: int) -> list[PeerRow]:
    """Each repeat is a new process, since both sides remember the words that they have met."""
    settings, drops = load_settings({"experiment": "open"}), Drops()
    folder = ready_setup(settings).folder
    passages = file_passages(text, drops, ReadOptions())
    kept = filtered_blocks(passages, Filters(settings.filters), drops)
    blocks = [parse_sentences(block) for block, _ in kept]

    def fastest(contender: Contender) -> Measured:
        runs = [measure(contender, folder, blocks, cores=1) for _ in range(repeats)]
        return min(runs, key=lambda run: run.seconds)

    our_run, peer_run = fastest(ours), fastest(stock)
    pairs = zip(our_run.answer, peer_run.answer, strict=True)
    same = 100 * fmean(our_token == peer_token for our_token, peer_token in pairs)
    if same < _LEAST_AGREEMENT:
        raise ArithmeticError(f"only {same:.2f}% of the tokens are annotated alike")
    agreement = f"{same:.3f}% of tokens have the same lemma, tags and arc"
    workload = f"{len(our_run.answer):,} tokens of {text.name}, {Path(folder).name}, one core"
    return [
        row("spacy", "spaCy without its entity recogniser", our_run, peer_run, agreement, workload)
    ]
