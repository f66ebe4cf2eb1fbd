"""One file from its text to CoNLL-U with the final lemmas, outside any experiment."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from tempfile import TemporaryFile
from typing import Any

from dmhr.annotate.conllu import format_sentences, parse_sentences
from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.annotate.lemmas.sentences import chosen_tokens, count_tokens, rewritten
from dmhr.annotate.lemmas.token import Token
from dmhr.annotate.setup import Setup, set_up
from dmhr.annotate.shards import bare_words, with_text
from dmhr.annotate.spacy.published import fetch_pipeline
from dmhr.annotate.spacy.setup import published
from dmhr.config.identities import Identities
from dmhr.config.specs import Download, Local, optional_spec
from dmhr.errors import InputError


def ready_setup(settings: dict[str, Any]) -> Setup:
    """The experiment's annotator. spaCy's pipeline is fetched if need be; nothing is trained."""
    setup = set_up(settings, Identities(settings).of)
    if not all(map(os.path.exists, setup.files)):
        if setup.name != "spacy":
            raise InputError(f"{setup.folder} is not there yet: run the experiment first")
        fetch_pipeline(*published(settings), settings["mirror"])
    return setup


def corrections_of(settings: dict[str, Any]) -> Corrections | None:
    spec = optional_spec(settings["lemmas"]["corrections"])
    path = (
        spec.cached if isinstance(spec, Download) else spec.path if isinstance(spec, Local) else ""
    )
    return Corrections(path, settings["lemmas"]["encoding"]) if path else None


def annotate_blocks(
    blocks: Iterable[str], setup: Setup, choose: bool, corrections: Corrections | None
) -> Iterator[str]:
    """The parses wait on disk until the lemmas have been chosen from all of them."""
    annotator, counts, sizes = setup.load(), Counter[Token](), []
    with TemporaryFile() as waiting:
        for block in blocks:
            given = parse_sentences(block)
            parsed = with_text(given, annotator.annotate(bare_words(given, setup.reads_spaces)))
            counts.update(count_tokens(parsed))
            sizes.append(waiting.write(format_sentences(parsed).encode()))
        chosen = chosen_tokens(counts) if choose and counts else {token: token for token in counts}
        if corrections:
            chosen = {old: corrections.applied(new) for old, new in chosen.items()}
        waiting.seek(0)
        for size in sizes:
            parsed = parse_sentences(waiting.read(size).decode())
            yield format_sentences(rewritten(sentence, chosen) for sentence in parsed)
