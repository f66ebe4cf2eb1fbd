"""Train UDPipe's tagger, lemmatiser and parser. Its trainer has a fixed seed of its own."""

import tempfile
from pathlib import Path

from ufal import udpipe

from dmhr.annotate.conllu import FEATS, UPOS, XPOS, Sentence, format_sentences
from dmhr.annotate.lexicon import LexiconRow
from dmhr.annotate.msd import features_of, upos_of
from dmhr.annotate.treebank import has_several_roots
from dmhr.config.annotators import UdpipeSettings
from dmhr.errors import InputError


def train_udpipe(
    treebank: list[Sentence], lexicon: list[LexiconRow], settings: UdpipeSettings
) -> bytes:
    """Return the model file's content. The lexicon must be harmonised, and may be empty."""
    parser: dict[str, object] = {
        "iterations": settings.parser_iterations,
        "hidden_layer": settings.parser_hidden,
        "embedding_xpostag": 20,
        "transition_system": "swap",
        # Structured training only serves beam search, and we parse greedily.
        "structured_interval": 0,
        "single_root": int(not has_several_roots(treebank)),
        "use_gold_tags": 1,
    }
    # UDPipe's default, which a lexicon would switch off. The tagger then never meets guessed
    # readings in training, and takes most unknown words for proper nouns.
    tagger: dict[str, object] = {
        "iterations": settings.tagger_iterations,
        "guesser_enrich_dictionary": 6,
    }
    error = udpipe.ProcessingError()
    with tempfile.TemporaryDirectory() as folder:
        if lexicon:
            dictionary = Path(folder, "lexicon.tsv")
            dictionary.write_text(_dictionary_text(lexicon, treebank), encoding="utf-8")
            tagger["dictionary_file"] = dictionary
        model = udpipe.Trainer.train(
            "morphodita_parsito",
            _as_udpipe_sentences(treebank),
            udpipe.Sentences(),
            udpipe.Trainer.NONE,
            _options(tagger),
            _options(parser),
            error,
        )
    if error.occurred():
        raise InputError(f"UDPipe cannot be trained on annotator.treebank: {error.message}")
    return model


def _options(options: dict[str, object]) -> str:
    return ";".join(f"{name}={value}" for name, value in options.items())


def _dictionary_text(lexicon: list[LexiconRow], treebank: list[Sentence]) -> str:
    # UDPipe's tag is all three columns together, so they must be spelled as in the treebank.
    rows = (row for sentence in treebank for row in sentence.rows)
    spelled = {row[XPOS]: (row[UPOS], row[FEATS]) for row in rows}
    lines = []
    for form, lemma, msd in lexicon:
        upos, features = spelled.get(msd) or (upos_of(msd), features_of(msd))
        lines.append(f"{form}\t{lemma}\t{upos}\t{msd}\t{features}\n")
    return "".join(lines)


def _as_udpipe_sentences(treebank: list[Sentence]) -> udpipe.Sentences:
    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText(format_sentences(treebank))
    sentences = udpipe.Sentences()
    sentence = udpipe.Sentence()  # the reader fills it, and `append` copies it
    error = udpipe.ProcessingError()
    while reader.nextSentence(sentence, error):
        sentences.append(sentence)
    if error.occurred():
        raise InputError(f"UDPipe cannot read annotator.treebank: {error.message}")
    return sentences
