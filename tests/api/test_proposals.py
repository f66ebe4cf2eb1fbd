import io

import pandas as pd
import pytest
import yaml
from workflows import dmhr

from dmhr import Experiment
from dmhr.errors import InputError


@pytest.fixture
def run(sample, tmp_path):
    return Experiment(sample, tmp_path / "decisions.tsv")


def test_headwords_and_filters(run, caplog):
    table = run.candidates(["kupiti", "xyzzy", "kuća"], top=3)
    assert table.word.tolist() == ["kupiti_V"] * 3 + ["kuća_N"] * 3 and "xyzzy" in caplog.text
    table = run.candidates(pos="verb", min_count=30, max_count=400)
    assert len(table) and table.candidate.str.endswith("_V").all()
    assert table[["word_count", "candidate_count"]].stack().between(30, 400).all()


def test_the_commands_take_a_lexicographer_to_a_wordnet(sample, tmp_path):
    def ask(*arguments):
        shown = dmhr(tmp_path, *arguments, "-e", sample, "--decisions", "d.tsv", "-f", "tsv")
        return pd.read_csv(io.StringIO(shown.stdout), sep="\t")

    def tell(*arguments):
        dmhr(tmp_path, *arguments, "-e", sample, "--decisions", "d.tsv")

    (tmp_path / "heads.txt").write_text("kupiti\n\n")
    first, second, third = ask("candidates", "--file", "heads.txt", "-n", 3).candidate
    tell("reject", "kupiti", first)
    tell("accept", second, "kupiti")
    assert ask("candidates", "kupiti").candidate[0] == third
    synset = ask("attach", "kuća").synset[0]
    tell("accept", "kuća", "--synset", synset)
    assert synset not in set(ask("attach", "kuća").synset)
    tell("export-wordnet", "out.tab")
    columns = ["synset", "kind", "text", "note"]
    rows = pd.read_csv(tmp_path / "out.tab", sep="\t", skiprows=1, names=columns)
    synsets = rows[rows.kind == "hrv:lemma"].groupby("synset").text.agg(set)
    assert "kuća" in synsets[synset]
    assert len([words for words in synsets if {"kupiti", second[:-2]} <= words]) == 1


def test_the_commands_edit_a_synset_and_take_it_all_back(sample, tmp_path, command_in):
    def command(*arguments):
        return command_in(tmp_path, *arguments, "-e", sample, "--decisions", "d.tsv").stdout

    def listed(*arguments):
        return pd.read_csv(io.StringIO(command(*arguments, "-f", "tsv")), sep="\t")

    synset = command("accept", "klapa_N", "škvadra_N", "--synset", "new").splitlines()[1][:10]
    broader = listed("synsets", "kuća").synset[0]
    command("gloss", synset, "skupina pjevača")
    command("hypernym", synset, broader)
    command("respell", "klapa", "Klapa")
    command("drop", "škvadra", "--synset", synset)
    command("skip", "kupiti")
    assert listed("synsets", synset).values.tolist() == [
        [synset, "Klapa", "skupina pjevača", broader]
    ]
    command("export-wordnet", "out.xml", "--part", "additions")
    assert 'writtenForm="Klapa"' in (tmp_path / "out.xml").read_text()
    assert listed("undo", "-n", 6).decision.tolist() == [
        "skip",
        "drop",
        "spell",
        "hypernym",
        "gloss",
        "accept",
    ]


def test_a_draft_takes_more_proposals_at_a_lower_score(run, tmp_path):
    def added(**settings):
        return run.export_wordnet(tmp_path / "out.xml", **settings)[1]

    run.decisions_file.touch()
    assert added() == added(draft=100) == 0 < added(draft=0)
    assert 'status="automatic"' in (tmp_path / "out.xml").read_text()


def test_a_decision_that_makes_no_sense_is_refused(run):
    for words, synset in [(["kuća"], ""), (["kuća", "kupiti"], ""), (["kuća"], "12345678-n")]:
        with pytest.raises(InputError):
            run.accept(words, synset)
    assert not run.decisions_file.exists()


def test_without_a_dictionary_the_planted_synonyms_are_proposed(run, sample, tmp_path):
    source = {"files": str(sample / "parsed"), "format": "conll"}
    settings = {"sources": {"s": source}, "dictionary": {"file": None}, "models": ["BOW-LMI"]}
    (tmp_path / "bare.yaml").write_text(yaml.safe_dump(settings | {"vocabulary": {"min_count": 3}}))
    dmhr(tmp_path, "run", "bare.yaml")
    bare = Experiment(tmp_path / "results/bare")
    assert bare.decisions_file == tmp_path / "decisions.tsv"
    planted = pd.read_parquet(sample / "questions/dictionary.parquet").to_numpy().tolist()
    proposed = bare.candidates(top=20)[["word", "candidate"]].to_numpy().tolist()
    assert sum(pair in planted for pair in proposed) >= 10
    first, second = bare.new_synsets(2).words
    bare.reject(first)
    bare.accept(second)
    assert not {first, second} & set(bare.new_synsets().words) and bare.attach("kuća").empty
    assert bare.export_wordnet(tmp_path / "new.xml") == (second.count(",") + 1,) * 2
