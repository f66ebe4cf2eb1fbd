"""The evidence is the whole corpus's, however it is sharded, and the user's corrections win."""

import random

import pyarrow.compute as pc
import pytest
from small_parses import token_table

from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.tokens.headwords.decide import with_headwords
from dmhr.tokens.headwords.evidence import HeadwordEvidence, judged, survey
from dmhr.tokens.rewrites import corrected_lemmas

TOKENS = [
    *("se sebe Px--sa", "bojim bojati Vmr1s", "gradi graditi Vmr3s", "može moći Vmr3s"),
    *("vratiti vratiti Vmn", "zid zid Ncmsan", "Most Most Npmsn", "most most Ncmsn"),
    *("HDZ HDZ Npmsn", "Marko Marko Npmsn", "i i Cc", ", , Z"),
]


@pytest.mark.parametrize("seed", range(3))
def test_shards_give_the_headwords_of_the_whole(tmp_path, seed):
    rng = random.Random(seed)
    trees = ["|".join(rng.choices(TOKENS, k=rng.randint(1, 9))) for _ in range(120)]
    whole = with_headwords(token_table(tmp_path, *trees))["headword"].to_pylist()
    assert {"HDZ_N", "Most_N", "most_N", "bojati se_V"} <= set(whole)

    shards = [token_table(tmp_path, *trees[start : start + 7]) for start in range(0, 120, 7)]
    judged(map(survey, reversed(shards))).save(tmp_path / "evidence")
    evidence = HeadwordEvidence.load(tmp_path / "evidence")
    decided = [with_headwords(shard, evidence)["headword"].to_pylist() for shard in shards]
    assert sum(decided, []) == whole


def test_dropped_sentences_decide_only_the_words_that_no_kept_sentence_has(tmp_path):
    kept = token_table(tmp_path, "preko preko Sg|Mosta most Ncmsg|i i Cc|mosta most Ncmsg")
    dropped = token_table(tmp_path, *["Hvala hvala Q|Mostu Most Npmsd|HZJZ-u HZJZ Npmsd"] * 30)
    evidence = judged([survey(kept), survey(dropped, search_only=True)])
    assert with_headwords(kept, evidence)["headword"].to_pylist()[1] == "most_N"
    assert with_headwords(dropped, evidence)["headword"].to_pylist()[2] == "HZJZ_N"


def test_a_corpus_without_names_or_reflexives(tmp_path):
    judged([survey(token_table(tmp_path, ", , Z"))]).save(tmp_path / "evidence")
    table = token_table(tmp_path, "zid zid Ncmsn")
    headwords = with_headwords(table, HeadwordEvidence.load(tmp_path / "evidence"))["headword"]
    assert headwords.to_pylist() == ["zid_N"]


def test_a_respelling_changes_the_headword_and_not_the_papers_word(tmp_path):
    def definite(entries):
        return pc.replace_substring(entries, "\tkamatan\t", "\tkamatni\t")

    table = token_table(
        tmp_path, "kamatna kamatan Agpfsny|stopa stopa Ncfsn", respellings=[definite]
    )
    assert table["word"].to_pylist() == ["kamatan_A", "stopa_N"]
    assert with_headwords(table)["headword"].to_pylist() == ["kamatni_A", "stopa_N"]


def test_a_users_corrections_decide_capitals_and_se(tmp_path):
    rows = ["form\tlemma\tpos", "radi\traditi se\t", "unije\tUnija\t", "bože\tbog\tnoun"]
    (tmp_path / "lemmas.tsv").write_text("\n".join(rows), "utf-8")
    corrections = Corrections(tmp_path / "lemmas.tsv")
    tree = (
        "Radi raditi Vmr3s|se sebe Px--sa|Unije unija Ncfsg|unije unija Ncfsg|Bože Bog Npmsv"
        "|radi raditi Vmr3s"
    )
    others = ["o o Sl|Bogu Bog Npmsl|radi raditi Vmr3s|zid zid Ncmsan"] * 9
    table = token_table(tmp_path, tree, *others, rewrites=[corrected_lemmas(corrections)])
    headwords = with_headwords(table, corrections=corrections)["headword"].to_pylist()
    assert headwords[:5] == ["raditi se_V", "sebe_P", "Unija_N", "unija_N", "bog_N"]
    assert headwords[-4:] == ["o_S", "Bog_N", "raditi_V", "zid_N"]
