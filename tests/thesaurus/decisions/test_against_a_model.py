"""Three colleagues decide at random, mistreat their tables and join them.

The model knows nothing of tables or ids. It remembers each act and which acts its maker had seen,
and finds the export by trying every set of words.
"""

import csv
import random
from dataclasses import dataclass
from itertools import combinations

import pytest
from decision_tools import HOUSE, Desk, disk_full_after

from dmhr.errors import InputError

LEMMAS = ["a", "b", "c", "d"]
EDITS = {"spell": ["dȏm", "Dom"], "gloss": ["=zgrada", '"naš"; tuđi'], "hypernym": ["i7", "i8"]}
PEOPLE = ["ana", "ivo", "eva"]


@dataclass(frozen=True, eq=False)
class Act:
    person: str
    verdict: str
    about: str  # a part of speech, or a synset
    lemmas: frozenset
    becomes: str
    seen: frozenset


@dataclass(frozen=True)
class Retraction:
    act: Act


def in_force(knowledge):
    return [act for act in knowledge if isinstance(act, Act) and Retraction(act) not in knowledge]


def subsets(lemmas):
    sizes = range(2, len(lemmas) + 1)
    return [frozenset(subset) for size in sizes for subset in combinations(lemmas, size)]


def largest(groups):
    return {group for group in groups if not any(group < other for other in groups)}


class Model:
    def __init__(self, knowledge):
        self.acts = in_force(knowledge)

    def of(self, about, *verdicts):
        return [act for act in self.acts if act.about == about and act.verdict in verdicts]

    def covering(self, denial):
        return [act for act in self.of(denial.about, "accept") if denial.lemmas <= act.lemmas]

    def denials(self, about):
        """Those that no acceptance has overruled."""
        denials = self.of(about, "reject", "drop")
        return [
            each for each in denials if not any(each in act.seen for act in self.covering(each))
        ]

    def groups(self, pos):
        accepted = {
            lemmas
            for act in self.of(pos, "accept")
            for lemmas in subsets(act.lemmas)
            if not any(
                denial.lemmas <= act.lemmas and len(lemmas & denial.lemmas) > 1
                for denial in self.denials(pos)
            )
        }
        paired_throughout = [
            lemmas
            for lemmas in subsets(LEMMAS)
            if all(frozenset(pair) in accepted for pair in combinations(lemmas, 2))
        ]
        groups = set()
        for lemmas in largest(paired_throughout):
            if any(denial.lemmas <= lemmas for denial in self.denials(pos)):
                groups |= {group for group in largest(accepted) if group <= lemmas}
            else:
                groups.add(lemmas)
        return groups

    def house(self):
        members = {"dom", "kuća"}
        denied = {denial.lemmas for denial in self.denials(HOUSE)}
        for act in self.of(HOUSE, "accept"):
            members |= set() if act.lemmas in denied else act.lemmas
        for denial in self.denials(HOUSE):
            if denial.verdict == "drop" and denial.seen.issuperset(self.covering(denial)):
                members -= denial.lemmas
        spellings = {"dom": self.edited("spell") or ["dom"]}
        return sorted(text for member in members for text in spellings.get(member, [member]))

    def edited(self, verdict):
        """The value that nobody has overruled, if there is just one."""
        edits = self.of(HOUSE, verdict)
        values = {
            edit.becomes
            for edit in edits
            if not any(edit in other.seen and other.becomes != edit.becomes for other in edits)
        }
        return list(values) if len(values) == 1 else []

    def export(self):
        nouns = [group for group in self.groups("N") if not group <= set(self.house())]
        lines = [f"n: {' '.join(sorted(group))}" for group in nouns]
        lines += [f"r: {' '.join(sorted(group))}" for group in self.groups("R")]
        if self.house() != ["dom", "kuća"]:
            lines.append(f"n: {' '.join(self.house())}")
        return sorted(lines), self.edited("gloss"), self.edited("hypernym")


def export_of(desk):
    revision = desk.exported()
    ili_of = {new.synset: new.ili for new in revision.synsets}
    glosses = [gloss.text for gloss in revision.glosses]
    return desk.added(), glosses, [ili_of[hypernym.broader] for hypernym in revision.hypernyms]


class Office:
    def __init__(self, folder, seed):
        self.rng = random.Random(seed)
        self.tables = {person: folder / f"{person}.tsv" for person in PEOPLE}
        self.knowledge = {person: set() for person in PEOPLE}
        self.history = []
        self.copies = []  # earlier states of any table, each with what it knew
        for table in self.tables.values():
            table.touch()

    def desk(self, person):
        return Desk(self.tables[person], by=person)

    def random_act(self, person):
        rng, seen = self.rng, frozenset(self.knowledge[person])
        about = rng.choice(["N", "N", "R", HOUSE, HOUSE, "an edit"])
        if about == "an edit":
            verdict = rng.choice(list(EDITS))
            lemmas = ["dom"] if verdict == "spell" else []
            return Act(person, verdict, HOUSE, frozenset(lemmas), rng.choice(EDITS[verdict]), seen)
        verdicts = ["accept"] * 5 + ["reject"] * 3 + ["skip"]
        if about == HOUSE:
            verdicts, lemmas = verdicts + ["drop"] * 3, [rng.choice([*LEMMAS, "kuća"])]
        else:
            lemmas = rng.sample(LEMMAS, rng.choice([2, 2, 3, 4]))
        return Act(person, rng.choice(verdicts), about, frozenset(lemmas), "", seen)

    def decide(self, person):
        act = self.random_act(person)
        tag, synset = ("N", HOUSE) if act.about == HOUSE else (act.about, "")
        words = [f"{lemma}_{tag}" for lemma in sorted(act.lemmas)]
        self.rng.shuffle(words)
        desk, before = self.desk(person), self.tables[person].read_bytes()
        desk.decide(act.verdict, " ".join(words), synset, act.becomes)
        if self.tables[person].read_bytes() == before:  # a repetition, which must change nothing
            assert export_of(desk) == Model(self.knowledge[person] | {act}).export()
        else:
            self.knowledge[person].add(act)
            self.history.append(act)

    def undo(self, person):
        standing = in_force(self.knowledge[person])
        mine = [act for act in self.history if act.person == person and act in standing]
        if mine:
            self.desk(person).undo()
            self.knowledge[person].add(Retraction(mine[-1]))

    def fill_the_disk(self, person):
        room = self.rng.randrange(self.tables[person].stat().st_size + 30)
        with disk_full_after(room), pytest.raises(InputError, match="nothing was saved"):
            self.desk(person).accept("a_N torn_N")

    def use_a_spreadsheet(self, person):
        with self.tables[person].open(newline="") as file:
            rows = list(csv.reader(file, delimiter="\t"))
        for row in rows:
            if row[5] != "when":
                row[5] = self.rng.choice([row[5][:10], "2.1.2027 9:05", "46389,6", ""])
        self.rng.shuffle(rows)
        with self.tables[person].open("w", newline="") as file:
            quoting = self.rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
            csv.writer(file, delimiter="\t", quoting=quoting).writerows(rows)

    def join(self, person):
        text, known = self.rng.choice(self.copies[-12:])
        parts = [self.tables[person].read_text(), text]
        self.rng.shuffle(parts)
        lines = "".join(parts).splitlines(True)
        self.tables[person].write_text("".join(lines if len(lines) < 60 else dict.fromkeys(lines)))
        self.knowledge[person] |= known

    def step(self):
        person = self.rng.choice(PEOPLE)
        self.copies.append((self.tables[person].read_text(), set(self.knowledge[person])))
        actions = [self.decide, self.undo, self.fill_the_disk, self.use_a_spreadsheet, self.join]
        (action,) = self.rng.choices(actions, weights=[6, 1, 1, 1, 3])
        action(person)
        return person


@pytest.mark.parametrize("seed", range(12))
def test_the_export_is_that_of_a_plain_model(tmp_path, seed):
    office = Office(tmp_path, seed)
    for _ in range(60):
        person = office.step()
        assert export_of(office.desk(person)) == Model(office.knowledge[person]).export()
    tables = list(office.tables.values())
    everything = set().union(*office.knowledge.values())
    assert export_of(Desk(*tables)) == Model(everything).export()
    assert Desk(*tables).exported() == Desk(*reversed(tables)).exported()
