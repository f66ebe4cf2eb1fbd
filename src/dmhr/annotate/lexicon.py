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

Lexeme = tuple[str, str]  # a lemma, and the category and type of its MSDs


class LexiconRow(NamedTuple):
    form: str
    lemma: str
    msd: str


def read_lexicon(path: StrPath) -> list[LexiconRow]:
    """The distinct rows of a file with the tab-separated columns form, lemma and MSD."""
    entries: dict[LexiconRow, None] = {}
    faulty = []
    for number, line in enumerate(read_lines(path), 1):
        cells = [cell.strip() for cell in line.split("\t")[:3]]
        if len(cells) == 3 and all(cells):
            entries[LexiconRow(*cells)] = None
        elif any(cells):
            faulty.append(number)
    if len(faulty) >= len(entries):
        raise InputError(f"{path} is not a lexicon: it needs tab-separated form, lemma and MSD")
    if faulty:
        log.warning("%s, line %d: the first row without form, lemma and MSD", path, faulty[0])
    log.info("%s: %d entries read, %d rows skipped", path, len(entries), len(faulty))
    return list(entries)


def treebank_entries(treebank: list[Sentence]) -> Counter[LexiconRow]:
    return Counter(LexiconRow(row[FORM], row[LEMMA], row[XPOS]) for s in treebank for row in s.rows)


def harmonise(lexicon: list[LexiconRow], treebank: list[Sentence]) -> list[LexiconRow]:
    """Follow the treebank's conventions, or one word would be counted under two lemmas."""
    gold = list(treebank_entries(treebank))
    types = {entry.msd[:2] for entry in gold}
    merged = {old: new for old, new in _MERGED_TYPES.items() if old not in types}
    lexicon = [
        LexiconRow(form, lemma, merged.get(msd[:2], msd[:2]) + msd[2:])
        for form, lemma, msd in lexicon
    ]
    renamed = _voted_lemmas(lexicon, gold)
    renamed = _guessed_lemmas(lexicon, gold, renamed) | renamed
    entries = (
        LexiconRow(f, renamed.get((lemma, msd[:2]), lemma), msd) for f, lemma, msd in lexicon
    )
    return list(dict.fromkeys(entries))


def _voted_lemmas(lexicon: list[LexiconRow], gold: list[LexiconRow]) -> dict[Lexeme, str]:
    """The lemma that the treebank gives to most forms of a lexeme (pravni, pravan)."""
    gold_lemmas = defaultdict(list)
    for form, lemma, msd in gold:
        gold_lemmas[form.lower(), msd].append(lemma)
    listed = {(form.lower(), lemma, msd) for form, lemma, msd in lexicon}
    votes: dict[Lexeme, Counter[str]] = defaultdict(Counter)
    for form, lemma, msd in lexicon:
        for voted in gold_lemmas.get((form.lower(), msd), ()):
            # A homograph that the lexicon lists too says nothing about this lexeme.
            if voted == lemma or (form.lower(), voted, msd) not in listed:
                votes[lemma, msd[:2]][voted] += 1
    return {lexeme: _elected(lexeme, counts) for lexeme, counts in votes.items()}


def _elected(lexeme: Lexeme, votes: Counter[str]) -> str:
    lemma, kind = lexeme
    winner = max(votes, key=lambda voted: (votes[voted], voted == lemma))
    # One form may have a slip in the treebank: alone, it can change only an adjective's lemma
    # or an adverb's, where conventions differ.
    return winner if votes[winner] > 1 or kind[0] in "AR" else lemma


def _guessed_lemmas(
    lexicon: list[LexiconRow], gold: list[LexiconRow], voted: dict[Lexeme, str]
) -> dict[Lexeme, str]:
    """Where the two disagree as a rule (a participle's lemma is its verb), extend the rule."""
    balance: Counter[str] = Counter()
    for (lemma, kind), gold_lemma in voted.items():
        balance[kind] += 1 if lemma != gold_lemma else -1
    shortest: dict[Lexeme, str] = {}
    for form, lemma, msd in lexicon:
        if balance[msd[:2]] > 0:
            shortest[lemma, msd[:2]] = min(shortest.get((lemma, msd[:2]), form), form, key=len)
    known = {lemma for _, lemma, msd in lexicon if balance[msd[:2]] <= 0}
    known |= {entry.lemma for entry in gold}
    rules = {
        kind: SuffixRules((shortest[key], voted[key]) for key in voted if key[1] == kind)
        for kind in +balance
    }
    # The lexeme's own lemma is the convention to leave, so it gets no credit for being known.
    known -= {lemma for lemma, _ in shortest}
    return {key: rules[key[1]].lemma(form, known) for key, form in shortest.items()}
