"""How much each piece of evidence counts for or against a reading."""

from typing import NamedTuple

from dmhr.annotate.lemmas.grammar import PARTICIPLE_TAGS

# Places in a noun's tag, such as `Ncfsg`.
_GENDER, _NUMBER_AND_CASE = slice(2, 3), slice(3, 5)


class Weights(NamedTuple):
    """Roughly log odds, set on hr500k's dev file. A reading's score is the sum of its weights."""

    # How the reading's tag agrees with the annotator's.
    same_type: float = 2.0  # participle or not; the kind of pronoun
    same_gender: float = 1.0
    same_inflection: float = 1.5
    other_pos: float = -4.0
    other_pos_if_unknown: float = -2.5  # the annotator is least sure of a form that hrLex lacks
    # Where the reading comes from.
    irregular: float = 2.0  # listed because the lexicon gives the form to another word
    rare_ending: float = -2.0
    guessed: float = -3.0
    guessed_beside_old: float = -3.0  # a guess, though an old ending would explain the form
    missing_noun: float = -3.0  # a guess, since the lexicon has no noun that suits the tag
    against_the_tag: float = -1.0  # a guess that ignores the annotator's tag
    lower_case_elsewhere: float = -4.0  # a name, though the form looks like an ordinary word
    # Who proposes the reading's lemma.
    table: float = 0.5
    annotator: float = 1.0
    rules: float = 0.9
    # These multiply the log of the word's frequency in its other forms.
    corpus: float = 0.7
    corpus_if_unlisted: float = 1.2  # for a form that hrLex lacks
    # This multiplies the log of how much too rare the word's telling forms are, up to a limit.
    lacks_telling_forms: float = -2.5


DEFAULT_WEIGHTS = Weights()


def tag_agreement(reading_tag: str, annotator_tag: str, weights: Weights) -> float:
    """How well the two tags agree. Whatever the reading's tag leaves open counts as agreeing."""
    pos = reading_tag[0]
    if pos != annotator_tag[0]:
        return weights.other_pos
    full_agreement = weights.same_gender + weights.same_inflection
    if pos == "N":
        if reading_tag[_GENDER] != annotator_tag[_GENDER]:
            return 0.0
        same_inflection = annotator_tag[_NUMBER_AND_CASE].startswith(reading_tag[_NUMBER_AND_CASE])
        return full_agreement if same_inflection else weights.same_gender
    if pos == "V":
        # The second letter, main or auxiliary, says nothing about the lemma.
        same_inflection = annotator_tag[2:].startswith(reading_tag[2:])
        return full_agreement if same_inflection else weights.same_gender
    if pos == "P":
        same_type = reading_tag[:2] == annotator_tag[:2]
    else:
        same_type = (reading_tag[:2] in PARTICIPLE_TAGS) == (annotator_tag[:2] in PARTICIPLE_TAGS)
    return full_agreement if same_type else full_agreement - weights.same_type
