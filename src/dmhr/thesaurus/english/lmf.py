"""An English wordnet from a WN-LMF file."""

from dmhr.core.files import StrPath
from dmhr.dictionary.lmf.document import Element, LmfDocument, Sense, is_croatian, tidy
from dmhr.dictionary.model import WordnetFormat
from dmhr.dictionary.wordnet_files import wordnet_in
from dmhr.errors import InputError
from dmhr.thesaurus.english.wordnet import (
    HYPERNYM_RELATIONS,
    OTHER_RELATIONS,
    EnglishSynset,
    EnglishWordnet,
    assigned_ili,
    tag_of_letter,
)


def read_lmf(path: StrPath) -> EnglishWordnet:
    file = wordnet_in(path, "utf-8")
    if file is None or file.format != WordnetFormat.lmf:
        raise InputError(f"{path}: the English wordnet must be a WN-LMF file")
    document = LmfDocument.parse(file.content, path)
    if is_croatian(document.lexicons[0]):
        raise InputError(f"{path} has a Croatian lexicon: name a file with the English one alone")
    synset_by_sense = {
        sense.get("id"): sense.get("synset") for sense in document.root.iter("Sense")
    }

    synsets = []
    for name, all_senses in document.senses.items():
        senses = [sense for sense in all_senses if sense.text]
        if not senses or name not in document.synsets:
            continue
        element = document.synsets[name]
        related = _targets(element, OTHER_RELATIONS)
        for sense in senses:
            others = _targets(sense.element, OTHER_RELATIONS)
            related += [synset_by_sense.get(other, other) for other in others]
        synset = EnglishSynset(
            id=name,
            ili=assigned_ili(element.get("ili", "")),
            pos=tag_of_letter(document.part_of_speech(name) or ""),
            field=element.get("lexfile", ""),
            members=[sense.text for sense in senses],
            ranks=list(map(_rank, senses)),
            gloss=tidy(element.findtext("Definition")),
            examples=len(element.findall("Example")),
            is_instance=bool(_targets(element, ("instance_hypernym",))),
            hypernyms=_targets(element, HYPERNYM_RELATIONS),
            related=list(dict.fromkeys(related)),
        )
        synsets.append(synset)
    if not any(synset.ili for synset in synsets):
        raise InputError(f"{path}: no synset has an `ili`, so none can be linked")
    return EnglishWordnet.of(synsets)


def _rank(sense: Sense) -> int:
    """An entry lists its commonest sense first."""
    return len(list(sense.element.itersiblings("Sense", preceding=True)))


def _targets(element: Element, relations: tuple[str, ...]) -> list[str]:
    stated = element.iterchildren("SynsetRelation", "SenseRelation")
    return [each.get("target") for each in stated if each.get("relType") in relations]
