"""Train CLASSLA's lemmatiser: a dictionary, and a network for the words that it lacks."""

import random
from collections import Counter

from classla import Document
from classla.models import lemmatizer
from classla.models.lemma.data import DataLoader
from classla.models.lemma.trainer import Trainer

from dmhr.annotate.classla.device import claim_device
from dmhr.annotate.classla.fitting import TrainingPlan, fit, seed_everything
from dmhr.annotate.conllu import Sentence
from dmhr.annotate.lexicon import LexiconRow, treebank_entries
from dmhr.core.files import StrPath, atomic

_DROPOUT = 0.1
_MSD_SMOOTHING = 5  # added to each MSD's count, so that those the treebank lacks are drawn too


def train_lemmatiser(
    treebank: list[Sentence],
    lexicon: list[LexiconRow],
    path: StrPath,
    plan: TrainingPlan,
    hidden: int,
    lexicon_examples: int,
) -> None:
    """The network has `hidden` units, and learns from the treebank and some of the lexicon."""
    gpu = claim_device(plan.device).type == "cuda"
    seed_everything(plan.seed)
    gold = [entry for entry, _ in treebank_entries(treebank).most_common()]
    examples = gold + _typical_sample(lexicon, gold, lexicon_examples)
    options = vars(lemmatizer.parse_args(["--lang=hr", "--pos"]))
    options |= {
        "hidden_dim": hidden,
        "emb_dropout": _DROPOUT,
        "pos_dropout": _DROPOUT,
        "dropout": _DROPOUT,
    }
    words = [
        [{"id": 1, "text": form, "lemma": lemma, "xpos": msd}] for form, lemma, msd in examples
    ]
    loader = DataLoader(Document(words), plan.batch, options)
    options |= {"vocab_size": len(loader.vocab["char"]), "pos_vocab_size": len(loader.vocab["pos"])}
    trainer = Trainer(options, loader.vocab, use_cuda=gpu)
    fit("lemmatiser", trainer, loader, lambda _: 1, plan)
    # The first entry wins: the treebank's commonest, and only then the lexicon's.
    for form, lemma, msd in gold + lexicon:
        trainer.composite_dict.setdefault((form.lower(), msd), lemma)
        trainer.word_dict.setdefault(form.lower(), lemma)
    with atomic(path) as partial:
        trainer.save(partial)


def _typical_sample(
    lexicon: list[LexiconRow], gold: list[LexiconRow], count: int
) -> list[LexiconRow]:
    """A sample with MSDs about as common as in text: most of a lexicon is rare adjective forms."""
    in_text = Counter(entry.msd for entry in gold)
    in_lexicon = Counter(entry.msd for entry in lexicon)

    def waiting_time(entry: LexiconRow) -> float:
        weight = (in_text[entry.msd] + _MSD_SMOOTHING) / in_lexicon[entry.msd]
        return random.expovariate(weight)

    # The shortest of exponential waiting times are a weighted sample without replacement.
    return sorted(lexicon, key=waiting_time)[:count]
