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
PEOPLE = ["ana", "ivo", "eva"]


@dataclass(frozen=True, eq=False)
class Act:
    person: str
    accepts: bool
    about: str  # a part of speech, or a synset
    lemmas: frozenset
    seen: frozenset


@dataclass(frozen=True)
class Retraction:
    act: Act


def in_force(knowledge):
    return [act for act in knowledge if isinstance(act, Act) and Retraction(act) not in knowledge]


def expected_export(knowledge):
    acts = in_force(knowledge)
    acceptances = [act for act in acts if act.accepts]

    def is_denied(acceptance, lemmas):
        for rejection in acts:
            covering = [
                act
                for act in acceptances
                if act.about == rejection.about and rejection.lemmas <= act.lemmas
            ]
            if rejection.accepts or acceptance not in covering:
                continue
            overruled = any(rejection in act.seen for act in covering)
            if not overruled and (rejection.about == HOUSE or len(lemmas & rejection.lemmas) > 1):
                return True
        return False

    members, groups = set(), set()
    for act in acceptances:
        if act.about == HOUSE:
            members |= set() if is_denied(act, act.lemmas) else act.lemmas
            continue
        for size in range(2, len(act.lemmas) + 1):
            for lemmas in map(frozenset, combinations(act.lemmas, size)):
                if not is_denied(act, lemmas):
                    groups.add((act.about, lemmas))
    lines = [
        f"{pos.lower()}: {' '.join(sorted(lemmas))}"
        for pos, lemmas in groups
        if not any(pos == other_pos and lemmas < other for other_pos, other in groups)
    ]
    if members:
        lines.append(f"n: {' '.join(sorted(members | {'dom', 'kuća'}))}")
    return sorted(lines)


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

    def decide(self, person):
        about, accepts = self.rng.choice(["N", "N", "R", HOUSE]), self.rng.random() < 0.6
        size = 1 if about == HOUSE else self.rng.choice([2, 2, 3, 4])
        lemmas = self.rng.sample(LEMMAS, size)
        tag, synset = ("N", HOUSE) if about == HOUSE else (about, "")
        act = Act(person, accepts, about, frozenset(lemmas), frozenset(self.knowledge[person]))
        desk, before = self.desk(person), self.tables[person].read_bytes()
        record = desk.accept if accepts else desk.reject
        record(" ".join(f"{lemma}_{tag}" for lemma in lemmas), synset)
        if self.tables[person].read_bytes() == before:  # a repetition, which must change nothing
            assert desk.added() == expected_export(self.knowledge[person] | {act})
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
        assert office.desk(person).added() == expected_export(office.knowledge[person])
    tables = list(office.tables.values())
    everything = set().union(*office.knowledge.values())
    assert Desk(*tables).added() == expected_export(everything)
    assert Desk(*tables).exported() == Desk(*reversed(tables)).exported()
