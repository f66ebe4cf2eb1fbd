"""A tiny English wordnet with made-up words, a dictionary linked to it, and a stand-in encoder.

Concept number n is `thing<n>` in English, with the ILI `i<n>`. In Croatian it is `stvar<n>`, and
an even one is also `predmet<n>`. Numbers are spelled in letters. The encoder knows only the number.
"""

import re

import numpy as np
import pandas as pd
from toys import vocabulary_of

from dmhr.core.storage import fingerprint
from dmhr.dictionary.synonyms import read_dictionary
from dmhr.models.model import Model
from dmhr.thesaurus.english.lmf import read_lmf
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.linking.build import Linker
from dmhr.thesaurus.linking.concepts import EnglishSide
from dmhr.thesaurus.linking.stored import write_links
from dmhr.thesaurus.linking.words import CorpusWords

CONCEPTS = range(1, 401)
MISSING = range(391, 401)  # the dictionary has no `stvar` of these
_MEANINGS = np.random.default_rng(0).normal(size=(len(CONCEPTS) + 1, 24)).astype(np.float32)


def spelled(number):
    return "".join("abcdefghij"[int(digit)] for digit in f"{number:03}")


def encode(texts):
    numbers = (re.sub(".", lambda letter: str(ord(letter[0]) - 97), text[-3:]) for text in texts)
    return _MEANINGS[[int(number) for number in numbers]]


def lexicon_xml(name, language, members_by_concept, described=False):
    entries, synsets = [], []
    for number, members in members_by_concept.items():
        for member in members:
            entries.append(
                f'<LexicalEntry id="{name}-{member.replace(" ", "_")}">'
                f'<Lemma writtenForm="{member}" partOfSpeech="n"/>'
                f'<Sense id="{name}-{len(entries)}" synset="{name}-s{number}"/></LexicalEntry>'
            )
        inside = f"<Definition>a kind of thing{spelled(number // 10)}</Definition>"
        if number >= 10:
            inside += f'<SynsetRelation relType="hypernym" target="{name}-s{number // 10}"/>'
        synsets.append(
            f'<Synset id="{name}-s{number}" ili="i{number}" partOfSpeech="n">'
            f"{inside if described else ''}</Synset>"
        )
    return (
        f'<LexicalResource><Lexicon id="{name}" label="{name}" language="{language}" email="" '
        f'license="" version="1">{"".join(entries + synsets)}</Lexicon></LexicalResource>'
    )


def croatian_members(number):
    return [f"stvar{spelled(number)}"] + ([] if number % 2 else [f"predmet{spelled(number)}"])


def write_wordnets(folder):
    """`english.xml` and `croatian.xml`."""
    english = {number: [f"thing{spelled(number)}"] for number in CONCEPTS}
    (folder / "english.xml").write_text(lexicon_xml("en", "en", english, described=True))
    croatian = {number: croatian_members(number) for number in CONCEPTS}
    for number in MISSING:
        croatian[number] = croatian[number][1:]
    filled = {number: members for number, members in croatian.items() if members}
    (folder / "croatian.xml").write_text(lexicon_xml("hr", "hr", filled))


TERM = f"velika stvar{spelled(391)}_N"


def linked_tables(folder, encode=encode, bilingual=None, modelled=encode):
    words = [f"{member}_N" for number in CONCEPTS for member in croatian_members(number)]
    counts = dict.fromkeys(words, 30)
    model = Model.of(words, modelled([word[:-2] for word in words]))
    forms = pd.DataFrame({"word": words, "form": [word[:-2] for word in words], "count": 30})
    lexicon = KnownSynsets(read_dictionary(folder / "croatian.xml").entries, vocabulary_of(counts))
    linker = Linker(CorpusWords(counts | {TERM: 30}, forms, model, model, {}, 20), lexicon, seed=1)
    linker.require_examples()
    english = EnglishSide(read_lmf(folder / "english.xml"), encode)
    return linker.tables(english, encode, bilingual or {})


def add_links(results, thesaurus, tables, english_file):
    """Store links beside a thesaurus, as the workflow would."""
    results.mkdir(parents=True, exist_ok=True)
    write_links(results / "links", tables, read_lmf(english_file), fingerprint(thesaurus))
