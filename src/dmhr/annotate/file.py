"""One file from its text to CoNLL-U with the final lemmas, outside any experiment."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from tempfile import TemporaryFile

from dmhr.annotate.conllu import format_sentences, parse_sentences
from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.annotate.lemmas.lexicon import Lexicon
from dmhr.annotate.lemmas.sentences import count_tokens, rewritten, spelled_tokens
from dmhr.annotate.lemmas.token import Token
from dmhr.annotate.setup import Setup, set_up
from dmhr.annotate.shards import bare_words, completed
from dmhr.annotate.spacy.published import fetch_pipeline
from dmhr.config.identities import Identities
from dmhr.config.settings import Settings
from dmhr.config.specs import Download, Local
from dmhr.errors import InputError


def ready_setup(settings: Settings) -> Setup:
    """The experiment's annotator. spaCy's pipeline is fetched if need be; nothing is trained."""
    setup = set_up(settings, Identities(settings).of)
    if not all(map(os.path.exists, setup.files)):
        if setup.name != "spacy":
            raise InputError(f"{setup.folder} is not there yet: run the experiment first")
        spacy = settings.annotator.spacy
        fetch_pipeline(spacy.model, spacy.download, settings.mirror)
    return setup


def corrections_of(settings: Settings) -> Corrections | None:
    match settings.lemmas.corrections:
        case Local(path=path) | Download(cached=path):
            return Corrections(path, settings.lemmas.encoding)
    return None


def annotate_blocks(
    blocks: Iterable[str], setup: Setup, choose: bool, corrections: Corrections | None
) -> Iterator[str]:
    """The parses wait on disk until the lemmas have been chosen from all of them."""
    annotator = setup.load()
    counts = Counter[Token]()
    block_sizes = []
    with TemporaryFile() as waiting:
        for block in blocks:
            sentences = parse_sentences(block)
            predicted = annotator.annotate(bare_words(sentences, setup.reads_spaces))
            parsed = completed(sentences, predicted)
            counts.update(count_tokens(parsed))
            block_sizes.append(waiting.write(format_sentences(parsed).encode()))
        if choose and counts:
            chosen = spelled_tokens(counts, Lexicon.load())
        else:
            chosen = {token: token for token in counts}
        if corrections:
            chosen = {old: corrections.applied(new) for old, new in chosen.items()}
        waiting.seek(0)
        for size in block_sizes:
            parsed = parse_sentences(waiting.read(size).decode())
            yield format_sentences(rewritten(sentence, chosen) for sentence in parsed)
