"""What decisions mean together, whoever made them and whatever became of the dictionary."""

import csv
from datetime import UTC, datetime

import pandas as pd
import pytest
from decision_tools import HOUSE, Desk

from dmhr.dictionary.model import Entry
from dmhr.dictionary.synonyms import read_dictionary
from dmhr.errors import InputError
from dmhr.thesaurus.decisions import meaning, standing
from dmhr.thesaurus.decisions.notes import warn_of_open_questions

OLD_HEADER = "decision\twords\tsynset\n"


@pytest.fixture
def table(tmp_path):
    return tmp_path / "d.tsv"


def sort_lines(table, reverse=False):
    table.write_text("".join(sorted(table.read_text().splitlines(True), reverse=reverse)))


def test_a_decision_records_who_and_when(table):
    Desk(table, by="Ana Anić").accept("val_N talas_N")
    (row,) = csv.DictReader(table.open(), delimiter="\t")
    assert (row["decision"], row["words"], row["by"]) == ("accept", "val_N, talas_N", "Ana Anić")
    assert abs(datetime.now(UTC) - datetime.fromisoformat(row["when"])).total_seconds() < 600


@pytest.mark.parametrize("reverse", [False, True])
def test_sorting_the_rows_with_their_header_changes_nothing(table, reverse):
    desk = Desk(table)
    desk.reject("val_N talas_N")
    desk.accept("val_N talas_N")
    desk.accept("stan_N", HOUSE)
    desk.reject("stan_N", HOUSE)
    sort_lines(table, reverse)
    assert desk.added() == ["n: talas val"]
    assert desk.undo()[0].verdict == "reject"
    assert desk.added() == ["n: dom kuća stan", "n: talas val"]


def test_parts_of_speech_are_kept_apart(table):
    desk = Desk(table)
    desk.accept("dobro_N blago_N")
    assert not desk.ledger.standing().settles(["dobro_R", "blago_R"])
    desk.reject("dobro_R blago_R")
    desk.accept("kuća_A dom_A")  # the dictionary has the two as nouns
    desk.accept("kuća_N dom_N")
    assert desk.added() == ["a: dom kuća", "n: blago dobro"]


def test_no_tag_is_exported_in_a_lemma(table):
    desk = Desk(table)
    desk.accept("ali_C no_C")
    assert desk.added() == ["x: ali no"]


def test_rejecting_two_of_three_accepted_words_parts_those_two(table):
    desk = Desk(table)
    desk.accept("a_N b_N c_N")
    desk.reject("a_N b_N")
    assert desk.added() == ["n: a c", "n: b c"]
    assert desk.states() == ["accept partly replaced", "reject holds"]
    desk.accept("b_N a_N")
    assert desk.added() == ["n: a b c"]
    desk.reject("a_N b_N c_N")
    assert desk.added() == ["n: a b"]


def test_what_is_decided_is_not_proposed_again(table):
    desk = Desk(table)
    desk.reject("kuća_N stan_N")
    desk.accept("a_N b_N c_N")
    desk.reject("val_N", HOUSE)
    decided = desk.ledger.standing()
    assert decided.settles(["stan_N", "kuća_N", "val_N"]) and decided.settles(["b_N", "c_N"])
    assert not decided.settles(["stan_N", "val_N"]) and not decided.settles(["a_N", "b_N", "d_N"])
    assert decided.synsets_of("val_N") == {HOUSE}


def test_the_work_grows_in_step_with_the_decisions(table, monkeypatch):
    """Counted in comparisons of word sets, since a clock would make the test unsteady."""
    comparisons = []

    class Counted(frozenset):
        def __le__(self, other):
            comparisons.append(1)
            return super().__le__(other)

    for module in (meaning, standing):
        monkeypatch.setattr(module, "frozenset", Counted, raising=False)

    def work(decisions):
        pairs = [(f"a{number}_N", f"b{number}_N") for number in range(decisions)]
        verdicts = ["accept", "reject"] * (decisions // 2)
        rows = [f"{verdict}\t{a}, {b}\n" for verdict, (a, b) in zip(verdicts, pairs, strict=True)]
        table.write_text(OLD_HEADER + "".join(rows))
        comparisons.clear()
        assert all(map(Desk(table).ledger.standing().settles, pairs))
        return len(comparisons)

    assert 0 < work(500) <= 10 * work(50)


@pytest.mark.parametrize("joining", ["named", "concatenated", "pasted"])
def test_a_disagreement_is_shown_until_somebody_settles_it(tmp_path, table, joining, caplog):
    theirs = tmp_path / "ivo.tsv"
    Desk(table).accept("val_N talas_N")
    Desk(theirs, by="ivo").reject("talas_N val_N")
    Desk(theirs, by="ivo").accept("stan_N", HOUSE)
    if joining == "named":
        desk = Desk(table, theirs)
    else:
        lines = theirs.read_text().splitlines(True)
        added = lines if joining == "concatenated" else lines[1:] + lines[1:]
        table.write_text(table.read_text() + "".join(added))
        desk = Desk(table)
    assert desk.states() == ["accept disputed", "accept holds", "reject disputed"]
    assert desk.added() == ["n: dom kuća stan"]
    warn_of_open_questions(desk.ledger.standing())
    assert all(text in caplog.text for text in ("Disputed", "ana", "ivo", "talas_N"))

    untouched = theirs.read_bytes()
    desk.accept("val_N talas_N")
    assert "This overrules: reject" in caplog.text and theirs.read_bytes() == untouched
    assert desk.added() == ["n: dom kuća stan", "n: talas val"]


def test_undo_survives_a_join_with_an_older_copy(table):
    desk = Desk(table)
    desk.accept("val_N talas_N")
    desk.reject("val_N talas_N")
    desk.accept("stan_N", HOUSE)
    desk.accept("stan_N", HOUSE)  # a key pressed twice
    older = table.read_text()
    assert [decision.verdict for decision in desk.undo(count=2)] == ["accept", "reject"]
    table.write_text(table.read_text() + older)
    assert desk.added() == ["n: talas val"]
    desk.accept("stan_N", HOUSE)
    assert desk.added() == ["n: dom kuća stan", "n: talas val"]


def test_undo_takes_back_a_colleagues_decision_only_by_its_id(table):
    ana, ivo = Desk(table), Desk(table, by="ivo")
    ana.accept("a_N b_N")
    ana.accept("c_N d_N")
    ivo.accept("e_N f_N")
    ana.undo("b")
    ana.undo()
    assert ana.added() == ["n: e f"]
    with pytest.raises(InputError, match="ana has no decision to undo"):
        ana.undo()
    ana.undo(ana.ledger.standing().outcomes[-1].decision.id)
    assert ana.added() == []


def test_a_verdict_that_is_changed_in_the_spreadsheet_counts(table):
    Desk(table).accept("val_N talas_N")
    older = table.read_text()
    table.write_text(older.replace("accept", "reject"))
    assert Desk(table).states() == ["reject holds"]
    table.write_text(table.read_text() + older)
    assert Desk(table).states() == ["accept disputed", "reject disputed"]


def test_in_a_table_without_ids_the_later_row_holds_for_good(table, caplog):
    rows = ["accept\tval, talas", "reject\ttalas, val", "accept\tval, talas"]
    rows += [f"accept\tstan_N\t{HOUSE}", f"reject\tstan\t{HOUSE}"]
    older = OLD_HEADER + "\n".join(rows) + "\n"
    table.write_text(older)
    desk = Desk(table)
    assert desk.added() == ["n: talas val"] and table.read_text() == older
    warn_of_open_questions(desk.ledger.standing())
    assert "line 3 has no id, and a later decision overrules it" in caplog.text

    desk.accept("a_N b_N")
    assert "line 6 overrules a row above it" in caplog.text
    table.write_text(table.read_text() + older)
    for reverse in (False, True):
        sort_lines(table, reverse)
        assert desk.added() == ["n: a b", "n: talas val"]
    desk.undo("val")
    assert desk.added() == ["n: a b"]


@pytest.mark.parametrize(
    "text",
    [
        f"accept\tval, talas\n{OLD_HEADER}reject\tval, talas\n",
        f"{OLD_HEADER}reject\tval, talas\n{OLD_HEADER}accept\tval, talas\n",
        "decision\twords\tsynset\tby\nreject\tval, talas\t\tana\naccept\tval, talas\t\tivo\n",
    ],
)
def test_order_settles_nothing_once_it_was_sorted_or_between_people(table, text):
    table.write_text(text)
    assert Desk(table).states() == ["accept disputed", "reject disputed"]


def entries_of(tmp_path, *rows):
    (tmp_path / "s.csv").write_text("riječ;vrsta;sinonimi\n" + "\n".join(rows))
    return read_dictionary(tmp_path / "s.csv").entries


def id_with(entries, lemma):
    return next(entry.synset for entry in entries if entry.text == lemma)


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        ("kuća;N;dom, zdanje, zgrada", "n: dom kuća stan zdanje zgrada"),
        ("kuća;N;zdanje", "n: kuća stan zdanje"),
        ("dom;N;kuća, zgrada", "n: dom kuća stan zgrada"),
    ],
)
def test_a_decision_follows_its_edited_row(tmp_path, table, edited, expected):
    others = ["kuća;N;dom, obitelj", "kuća;V;dom, zdanje"]
    before = entries_of(tmp_path, "kuća;N;dom, zdanje", *others)
    row = id_with([entry for entry in before if entry.synset.endswith("n")], "zdanje")
    Desk(table, entries=before).accept("stan_N", row)
    desk = Desk(table, entries=entries_of(tmp_path, edited, *others))
    assert desk.added() == [expected]
    (today,) = desk.ledger.standing().synsets_of("stan_N")
    desk.reject("stan_N", today)
    assert desk.added() == []


def test_a_row_without_members_follows_a_synset_that_gained_a_word(tmp_path, table):
    old_id = id_with(entries_of(tmp_path, "kuća;N;dom"), "dom")
    table.write_text(f"{OLD_HEADER}accept\tstan_N\t{old_id}\n")
    desk = Desk(table, entries=entries_of(tmp_path, "kuća;N;dom, zgrada", "val;N;talas"))
    assert desk.added() == ["n: dom kuća stan zgrada"]


def test_an_orphan_is_shown_with_its_old_members_and_blocks_nothing(tmp_path, table, caplog):
    before = entries_of(tmp_path, "kuća;N;dom, zdanje", "kuća;N;dom, obitelj")
    Desk(table, entries=before).accept("stan_N", id_with(before, "zdanje"))
    desk = Desk(table, entries=entries_of(tmp_path, "kuća;N;dom, obitelj"))
    desk.accept("val_N talas_N")
    assert desk.added() == ["n: talas val"]
    assert desk.states() == ["accept holds", "accept orphaned"]
    warn_of_open_questions(desk.ledger.standing())
    assert "stan_N" in caplog.text and "which had dom, kuća, zdanje" in caplog.text


def test_a_wordnets_synset_is_not_mistaken_for_one_with_the_same_members(table):
    Desk(table).accept("stan_N", HOUSE)
    twin = [Entry("00000002-n", "lemma", text) for text in ("kuća", "dom")]
    assert Desk(table, entries=twin).states() == ["accept orphaned"]


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
@pytest.mark.parametrize(
    ("title", "row", "released_id", "members"),
    [
        ("sinonimi", ["reći", "V", "kazati, rek’ti"], "87444109-v", "kazati rek’ti reći"),
        ("sinonimi", ["mail", "N", "e\u2011pošta"], "84074636-n", "e\u2011pošta mail"),
        ("opis", ["posao", "N", "ono što je radnik dob’o; rad"], "83431431-n", "posao rad"),
    ],
)
def test_a_row_with_a_typographic_mark_keeps_its_id(
    table, ending, title, row, released_id, members
):
    """The ids are those that 26bbdb5 gave these rows."""
    file, rows = table.with_name(f"s{ending}"), [["riječ", "vrsta", title], row]
    if ending == ".csv":
        file.write_text("\n".join(map("\t".join, rows)), "utf-8")
    else:
        pd.DataFrame(rows).to_excel(file, header=False, index=False)
    table.write_text(f"{OLD_HEADER}accept\tžž\t{released_id}\n", "utf-8")
    dictionary = read_dictionary(file)
    desk = Desk(table, entries=dictionary.entries)
    assert desk.states() == ["accept holds"]
    assert desk.added() == [f"{released_id[-1]}: {members} žž"]
    # The corpus has plain marks, so the words that are looked for in it have them too.
    assert not set("’\u2011") & set("".join(dictionary.senses))


@pytest.mark.parametrize(
    ("title", "cell", "released_id", "members"),
    [
        ("sinonimi", "dom_x000D_\nstan_x000D_\nzdanje", "86510089-n", "dom kuća stan zdanje"),
        ("opis", "zgrada za stanovanje;_x000D_\ndom", "86215961-n", "dom kuća"),
        ("opis", "dom;_x000D_\nzgrada za stanovanje", "87105327-n", "dom kuća"),
        ("opis", "zgrada za stanovanje;\ndom", "88342451-n", "dom kuća"),
    ],
)
def test_a_workbooks_row_with_line_breaks_keeps_its_decisions(
    table, title, cell, released_id, members
):
    """The ids are those that 26bbdb5 gave these rows."""
    file, rows = table.with_name("s.xlsx"), [["riječ", "vrsta", title], ["kuća", "N", cell]]
    pd.DataFrame(rows).to_excel(file, header=False, index=False)
    table.write_text(f"{OLD_HEADER}accept\tžž\t{released_id}\n", "utf-8")
    desk = Desk(table, entries=read_dictionary(file).entries)
    assert desk.states() == ["accept holds"]
    assert desk.added() == [f"n: {members} žž"]
