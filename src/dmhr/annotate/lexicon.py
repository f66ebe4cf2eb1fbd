"""An inflectional lexicon, brought into line with a treebank's tags and lemmas."""

from collections import Counter, defaultdict
from typing import NamedTuple

from dmhr.annotate.conllu import FORM, LEMMA, XPOS, Sentence
from dmhr.annotate.lines import read_lines
from dmhr.annotate.suffixes import SuffixRules
from dmhr.core.files import StrPath
from dmhr.core.progress import log
from dmhr.errors import InputError

# Types that some treebanks lack: the copula, and interrogative pronouns.
_MERGED_TYPES = {"Vc": "Va", "Pq": "Pi"}


class Lexeme(NamedTuple):
    lemma: str
    word_class: str  # the category and type of its MSDs, such as `Nc`


class LexiconRow(NamedTuple):
    form: str
    lemma: str
    msd: str

    @property
    def word_class(self) -> str:
        return self.msd[:2]

    @property
    def lexeme(self) -> Lexeme:
        return Lexeme(self.lemma, self.msd[:2])


def read_lexicon(path: StrPath) -> list[LexiconRow]:
    """The distinct rows of a file with the tab-separated columns form, lemma and MSD."""
    entries: dict[LexiconRow, None] = {}
    faulty_lines = []
    for number, line in enumerate(read_lines(path), 1):
        cells = [cell.strip() for cell in line.split("\t")[:3]]
        if len(cells) == 3 and all(cells):
            entries[LexiconRow(*cells)] = None
        elif any(cells):
            faulty_lines.append(number)
    if len(faulty_lines) >= len(entries):
        raise InputError(f"{path} is not a lexicon: it needs tab-separated form, lemma and MSD")
    if faulty_lines:
        log.warning("%s, line %d: the first row without form, lemma and MSD", path, faulty_lines[0])
    log.info("%s: %d entries read, %d rows skipped", path, len(entries), len(faulty_lines))
    return list(entries)


def treebank_entries(treebank: list[Sentence]) -> Counter[LexiconRow]:
    rows = (row for sentence in treebank for row in sentence.rows)
    return Counter(LexiconRow(row[FORM], row[LEMMA], row[XPOS]) for row in rows)


def harmonise(lexicon: list[LexiconRow], treebank: list[Sentence]) -> list[LexiconRow]:
    """Follow the treebank's conventions, or one word would be counted under two lemmas."""
    gold = list(treebank_entries(treebank))
    lexicon = _with_types_of(gold, lexicon)
    voted = _voted_lemmas(lexicon, gold)
    new_lemmas = _guessed_lemmas(lexicon, gold, voted) | voted
    entries = (
        LexiconRow(entry.form, new_lemmas.get(entry.lexeme, entry.lemma), entry.msd)
        for entry in lexicon
    )
    return list(dict.fromkeys(entries))


def _with_types_of(gold: list[LexiconRow], lexicon: list[LexiconRow]) -> list[LexiconRow]:
    gold_classes = {entry.word_class for entry in gold}
    merged = {old: new for old, new in _MERGED_TYPES.items() if old not in gold_classes}
    return [
        entry._replace(msd=merged[entry.word_class] + entry.msd[2:])
        if entry.word_class in merged
        else entry
        for entry in lexicon
    ]


def _voted_lemmas(lexicon: list[LexiconRow], gold: list[LexiconRow]) -> dict[Lexeme, str]:
    """The lemma that the treebank gives to most forms of a lexeme (pravni, pravan)."""
    gold_lemmas = defaultdict(list)
    for form, lemma, msd in gold:
        gold_lemmas[form.lower(), msd].append(lemma)
    listed = {(form.lower(), lemma, msd) for form, lemma, msd in lexicon}
    votes: dict[Lexeme, Counter[str]] = defaultdict(Counter)
    for entry in lexicon:
        form = entry.form.lower()
        for gold_lemma in gold_lemmas.get((form, entry.msd), ()):
            # A homograph that the lexicon lists too says nothing about this lexeme.
            if gold_lemma == entry.lemma or (form, gold_lemma, entry.msd) not in listed:
                votes[entry.lexeme][gold_lemma] += 1
    return {lexeme: _elected(lexeme, counts) for lexeme, counts in votes.items()}


def _elected(lexeme: Lexeme, votes: Counter[str]) -> str:
    # The lexicon's lemma wins a tie.
    winner = max(votes, key=lambda lemma: (votes[lemma], lemma == lexeme.lemma))
    # One form may have a slip in the treebank: alone, it can change only an adjective's lemma
    # or an adverb's, where conventions differ.
    if votes[winner] > 1 or lexeme.word_class[0] in "AR":
        return winner
    return lexeme.lemma


def _guessed_lemmas(
    lexicon: list[LexiconRow], gold: list[LexiconRow], voted: dict[Lexeme, str]
) -> dict[Lexeme, str]:
    """Where the two disagree as a rule (a participle's lemma is its verb), extend the rule."""
    disputed_classes = _mostly_renamed_classes(voted)
    shortest_form: dict[Lexeme, str] = {}
    known_lemmas = {entry.lemma for entry in gold}
    for entry in lexicon:
        if entry.word_class in disputed_classes:
            so_far = shortest_form.get(entry.lexeme, entry.form)
            shortest_form[entry.lexeme] = min(so_far, entry.form, key=len)
        else:
            known_lemmas.add(entry.lemma)
    # The lexeme's present lemma is the convention to leave, so it gets no credit for being known.
    known_lemmas -= {lexeme.lemma for lexeme in shortest_form}

    rules = {}
    for word_class in disputed_classes:
        examples = [lexeme for lexeme in voted if lexeme.word_class == word_class]
        rules[word_class] = SuffixRules(
            (shortest_form[lexeme], voted[lexeme]) for lexeme in examples
        )
    return {
        lexeme: rules[lexeme.word_class].lemma(form, known_lemmas)
        for lexeme, form in shortest_form.items()
    }


def _mostly_renamed_classes(voted: dict[Lexeme, str]) -> set[str]:
    """The word classes in which the treebank changes more lemmas than it keeps."""
    changed, kept = Counter[str](), Counter[str]()
    for lexeme, gold_lemma in voted.items():
        if gold_lemma == lexeme.lemma:
            kept[lexeme.word_class] += 1
        else:
            changed[lexeme.word_class] += 1
    return {word_class for word_class in changed if changed[word_class] > kept[word_class]}
