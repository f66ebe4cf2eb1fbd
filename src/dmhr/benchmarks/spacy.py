"""Our reading of a spaCy pipeline against spaCy itself, on the same tokens and one core."""

from collections.abc import Callable
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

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
from dmhr.annotate.spacy.pieces import with_plain_marks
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
    """Without the components that we do not use, and with the same sentence bounds.

    spaCy's own tokeniser cuts our tokens into pieces before the clock starts. As with us, its
    encoder reads the pieces, and its other components get the mean state of each token.
    """
    import spacy
    from spacy.tokens import Doc

    pipeline = spacy.load(folder, exclude=["ner", "senter", "attribute_ruler"])
    encoder: Any = pipeline.get_pipe("tok2vec")
    sentences = list(chain.from_iterable(blocks))
    forms = {form for sentence in sentences for form in sentence.column(FORM)}
    pieces_of = {form: _spacys_pieces(pipeline, form) for form in forms}

    def document(words: list[str], spaces: list[bool]) -> Doc:
        starts: Any = [True] + [False] * (len(spaces) - 1)
        return Doc(pipeline.vocab, words, spaces, sent_starts=starts)

    def in_pieces(sentence: Sentence) -> Doc:
        words, spaces = [], []
        for cells in sentence.rows:
            words += pieces_of[cells[FORM]]
            spaces += [False for _ in pieces_of[cells[FORM]]]
            spaces[-1] = cells[MISC] != GLUED
        return document(words, spaces)

    def in_tokens(sentence: Sentence, encoded: Doc) -> Doc:
        forms = sentence.column(FORM)
        if all(pieces_of[form] == [form] for form in forms):
            return encoded
        counts = np.array([len(pieces_of[form]) for form in forms])
        sums = np.add.reduceat(np.asarray(encoded.tensor), np.cumsum(counts) - counts)
        merged = document(forms, [cell != GLUED for cell in sentence.column(MISC)])
        merged.tensor = sums / counts[:, None].astype(np.float32)
        return merged

    def decisions() -> Decisions:
        encoded = encoder.pipe(map(in_pieces, sentences), batch_size=pipeline.batch_size)
        parsed = pipeline.pipe(map(in_tokens, sentences, encoded), disable=["tok2vec"])
        return [
            (token.lemma_, token.pos_, token.tag_, *_arc(token))
            for token in chain.from_iterable(parsed)
        ]

    return decisions


def _spacys_pieces(pipeline: Any, form: str) -> list[str]:
    return [piece.text for piece in pipeline.tokenizer(with_plain_marks(form))]


def _arc(token: Any) -> tuple[str, str]:
    return ("0", "root") if token.head.i == token.i else (str(token.head.i + 1), token.dep_)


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
