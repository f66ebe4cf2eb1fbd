"""Inflected sentences with gold trees in the SETimes.HR scheme."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from dmhr.sample.lexicon import Synonyms, Word, common
from dmhr.sample.world import PREPOSITIONS, Event, Topic, zipf

# Form -> lemma and MSD.
FUNCTION_WORDS = {
    "je": ("biti", "Var3s"),
    "će": ("htjeti", "Var3s"),
    "ne": ("ne", "Qz"),
    "i": ("i", "Cc"),
    "ali": ("ali", "Cc"),
    "da": ("da", "Cs"),
    "jer": ("jer", "Cs"),
    "dva": ("dva", "Mlc"),
    "diljem": ("diljem", "Rgp"),
    ",": (",", "Z"),
    ".": (".", "Z"),
    **{form: (form, f"S{case}") for form, case in PREPOSITIONS},
}


@dataclass(eq=False)
class GeneratedToken:
    form: str
    lemma: str
    tag: str
    label: str
    head: "GeneratedToken | None" = None

    @property
    def gender(self) -> str:
        """Of a noun."""
        return self.tag[2]


Phrase = list[GeneratedToken]
_CASE = 4  # its place in a noun's MSD
_TENSE_WEIGHTS = {"present": 4, "past": 3, "future": 1, "modal": 1}


class SentenceWriter:
    """Writes sentences about one topic and one family.

    Names that recur in few documents give the corpus a long tail, as real text has. Without
    one, 500 dimensions of LSA would be enough to set every word apart from its synonyms.
    """

    def __init__(self, rng: Random, topic: Topic, surname: Word) -> None:
        self.rng, self.topic, self.surname = rng, topic, surname
        self.turns: dict[Synonyms, int] = {}

    def sentence(self, event: Event) -> Phrase:
        weights: dict[Callable[[Event], Phrase], int] = {
            self._clause: 12,
            self._description: 3,
            self._report: 2,
            self._two_clauses: 2,
            self._passive: 1,
        }
        (shape,) = self.rng.choices(list(weights), list(weights.values()))
        tokens = [*shape(event), _function_word(".", "Punc")]
        tokens[0].form = tokens[0].form[0].upper() + tokens[0].form[1:]
        return tokens

    def _clause(self, event: Event, head: GeneratedToken | None = None) -> Phrase:
        verb = self._pick(event.verb)
        subject, gender = self._subject(event)
        (tense,) = self.rng.choices(list(_TENSE_WEIGHTS), list(_TENSE_WEIGHTS.values()))
        tag = {"present": "Vmr3s", "past": f"Vmp-s{gender}"}.get(tense, "Vmn")
        # The subject hangs from `top`: the main verb, or a modal above it.
        main = top = _inflected(verb, tag, "Pred", head)
        before: Phrase = []
        if tense == "modal":
            top = _inflected(zipf(self.rng, common()["modals"]), "Vmr3s", "Pred", head)
            main.label, main.head = "Atv", top
            before = [_function_word("ne", "Aux", top), top] if self._chance(0.2) else [top]
        elif tense != "present":
            before = [_function_word("je" if tense == "past" else "će", "Aux", main)]
        if self._chance(0.4) or not event.objects:
            before.append(_inflected(zipf(self.rng, event.adverbs), "Rgp", "Adv", main))
        after = self._object(event, main) if event.objects else []
        if self._chance(0.6) or len(before) + len(after) < 3:
            after += self._place(event, main)
        if head and before and before[0].form in ("je", "će"):
            # A clitic follows the conjunction at once.
            return [before[0], *_under(subject, top), *before[1:], main, *after]
        return [*_under(subject, top), *before, main, *after]

    def _description(self, event: Event) -> Phrase:
        noun = self.rng.choice(event.objects or event.subjects)
        copula = _function_word("je", "Pred")
        subject = self._noun(noun, "n", "Sb", copula, described=0)
        tag = f"Agp{subject[-1].gender}sn"
        first, second = (
            _inflected(self._pick(adjective), tag, "Pnom", copula)
            for adjective in self.topic.adjectives[noun]
        )
        qualities = _both([first], [second], copula) if self._chance(0.5) else [first]
        return [*subject, *self._place(event, copula), copula, *qualities]

    def _report(self, event: Event) -> Phrase:
        says = _inflected(zipf(self.rng, common()["reporting"]), "Vmr3s", "Pred")
        that = _function_word("da", "Sub", says)
        subject, _ = self._subject(event)
        return [*_under(subject, says), says, that, *self._clause(event, that)]

    def _two_clauses(self, event: Event) -> Phrase:
        first = self._clause(event)
        if self._chance(0.5):
            because = _function_word("jer", "Sub", _top(first))
            return [*first, because, *self._clause(event, because)]
        but = _function_word("ali", "Co")
        return [
            *_under(first, but),
            _function_word(",", "Punc", but),
            but,
            *self._clause(event, but),
        ]

    def _passive(self, event: Event) -> Phrase:
        verb = self._pick(event.verb)
        if not event.objects or "Appmsn" not in verb.forms:
            return self._clause(event)
        subject = self._noun(zipf(self.rng, event.objects), "n", "Sb", None)
        done = _inflected(verb, f"App{subject[-1].gender}sn", "Pred")
        return [
            *_under(subject, done),
            _function_word("je", "Aux", done),
            done,
            *self._place(event, done),
        ]

    def _subject(self, event: Event) -> tuple[Phrase, str]:
        person = zipf(self.rng, event.subjects)
        phrase = self._noun(person, "n", "Sb", None)
        noun, gender = phrase[-1], phrase[-1].gender
        # First names and workplaces are what the analogies rest on.
        if self._chance(0.6):
            phrase.append(_inflected(self.surname, "Npmsn", "Ap", noun))
        elif self._chance(0.3):
            name = zipf(self.rng, common()["women" if gender == "f" else "men"])
            phrase.append(_inflected(name, f"Np{gender}sn", "Ap", noun))
        elif person in self.topic.words["people"][:2] and self._chance(0.6):
            of = _function_word("iz", "Prep", noun)
            phrase += [of, *self._noun(self.topic.words["places"][0], "g", "Atr", of, described=0)]
        return phrase, gender

    def _object(self, event: Event, verb: GeneratedToken) -> Phrase:
        thing = zipf(self.rng, event.objects, 0.5)
        if self._chance(0.15):
            other = self.rng.choice([noun for noun in event.objects if noun is not thing])
            first, second = (self._noun(noun, "a", "Obj", verb) for noun in (thing, other))
            return _both(first, second, verb)
        if self._chance(0.05):
            (noun,) = self._noun(thing, "g", "Obj", verb, described=0)
            if noun.gender != "f":
                return [_function_word("dva", "Atr", noun), noun]
        return self._noun(thing, "a", "Obj", verb)

    def _place(self, event: Event, verb: GeneratedToken) -> Phrase:
        form, case, place = zipf(self.rng, event.places)
        if self._chance(0.05):
            form, case = "diljem", "g"  # An adverb as a preposition: the rare link `Prep`.
        preposition = _function_word(form, "Prep", verb)
        return [preposition, *self._noun(place, case, "Adv", preposition)]

    def _noun(
        self,
        noun: Synonyms,
        case: str,
        label: str,
        head: GeneratedToken | None,
        described: float = 0.5,
    ) -> Phrase:
        """`described` is the chance that an adjective comes before it."""
        word = self._pick(noun)
        tag = next(tag for tag in word.forms if tag[_CASE] == case)
        token = _inflected(word, tag, label, head)
        if not self._chance(described):
            return [token]
        adjective = self._pick(zipf(self.rng, self.topic.adjectives[noun]))
        agreement = tag[2:]  # gender, number and case
        return [_inflected(adjective, f"Agp{agreement}", "Atr", token), token]

    def _pick(self, synonyms: Synonyms) -> Word:
        """Synonyms take turns, as in good style, but the first has two turns in each round."""
        turns = [*synonyms, synonyms[0]]
        self.turns[synonyms] = self.turns.get(synonyms, self.rng.randrange(len(turns))) + 1
        return turns[self.turns[synonyms] % len(turns)]

    def _chance(self, probability: float) -> bool:
        return self.rng.random() < probability


def as_text(tokens: Phrase) -> str:
    return "".join(
        token.form if token.tag == "Z" else f" {token.form}" for token in tokens
    ).lstrip()


def as_conll(tokens: Phrase) -> str:
    """CoNLL-X, with the blank line that ends the sentence."""
    lines = []
    for position, token in enumerate(tokens, 1):
        head = tokens.index(token.head) + 1 if token.head else 0
        word = f"{token.form}\t{token.lemma}\t{token.tag[0]}\t{token.tag}"
        lines.append(f"{position}\t{word}\t_\t{head}\t{token.label}\t_\t_\n")
    return "".join(lines) + "\n"


def _inflected(
    word: Word, tag: str, label: str, head: GeneratedToken | None = None
) -> GeneratedToken:
    return GeneratedToken(word.forms[tag], word.lemma, tag, label, head)


def _function_word(form: str, label: str, head: GeneratedToken | None = None) -> GeneratedToken:
    return GeneratedToken(form, *FUNCTION_WORDS[form], label, head)


def _top(phrase: Phrase) -> GeneratedToken:
    return next(token for token in phrase if token.head not in phrase)


def _under(phrase: Phrase, head: GeneratedToken) -> Phrase:
    """The phrase, now attached to `head`."""
    _top(phrase).head = head
    return phrase


def _both(first: Phrase, second: Phrase, head: GeneratedToken) -> Phrase:
    conjunction = _function_word("i", "Co", head)
    return [*_under(first, conjunction), conjunction, *_under(second, conjunction)]
