"""Train CLASSLA's lemmatiser: a dictionary, and a network for the words that it lacks."""

import random
from collections import Counter
from typing import Any

from classla import Document
from classla.models import lemmatizer
from classla.models.lemma.data import DataLoader
from classla.models.lemma.trainer import Trainer

from dmhr.annotate.classla.device import claim_device
from dmhr.annotate.classla.fitting import fit, seed_everything
from dmhr.annotate.conllu import Sentence
from dmhr.annotate.lexicon import LexiconRow, treebank_entries
from dmhr.core.files import StrPath, atomic


def train_lemmatiser(
    treebank: list[Sentence], lexicon: list[LexiconRow], path: StrPath, settings: dict[str, Any]
) -> None:
    gpu = claim_device(settings["device"]).type == "cuda"
    seed_everything(settings["seed"])
    gold = [entry for entry, _ in treebank_entries(treebank).most_common()]
    examples = gold + _typical(lexicon, gold, settings["examples"])
    options = vars(lemmatizer.parse_args(["--lang=hr", "--pos"]))
    options |= {
        "hidden_dim": settings["hidden"],
        "emb_dropout": 0.1,
        "pos_dropout": 0.1,
        "dropout": 0.1,
    }
    words = [
        [{"id": 1, "text": form, "lemma": lemma, "xpos": msd}] for form, lemma, msd in examples
    ]
    loader = DataLoader(Document(words), settings["batch"], options)
    options |= {"vocab_size": len(loader.vocab["char"]), "pos_vocab_size": len(loader.vocab["pos"])}
    trainer = Trainer(options, loader.vocab, use_cuda=gpu)
    fit("lemmatiser", trainer, loader, lambda _: 1, settings)
    for form, lemma, msd in gold + lexicon:
        trainer.composite_dict.setdefault((form.lower(), msd), lemma)
        trainer.word_dict.setdefault(form.lower(), lemma)
    with atomic(path) as partial:
        trainer.save(partial)


def _typical(lexicon: list[LexiconRow], gold: list[LexiconRow], count: int) -> list[LexiconRow]:
    """A sample with MSDs about as common as in text: most of a lexicon is rare adjective forms."""
    in_text, listed = Counter(e.msd for e in gold), Counter(e.msd for e in lexicon)
    return sorted(
        lexicon, key=lambda entry: random.expovariate((in_text[entry.msd] + 5) / listed[entry.msd])
    )[:count]
