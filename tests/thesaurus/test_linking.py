"""Linking, on a synthetic English wordnet with a stand-in for the encoder."""

import zlib
from types import SimpleNamespace

import linking_tools as tools
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from linking_tools import MISSING, TERM, spelled
from review_tools import review_of

from dmhr.api.senses import Senses
from dmhr.config.loading import load_settings
from dmhr.config.specs import Local
from dmhr.core.download import address_of
from dmhr.core.storage import skippable
from dmhr.errors import InputError, Unavailable
from dmhr.report import views
from dmhr.report.tolerances import MOVING_COLUMNS
from dmhr.runner.links_job import LinksJobs
from dmhr.thesaurus.english import cache
from dmhr.thesaurus.english.lmf import read_lmf
from dmhr.thesaurus.english.oewn import read_sources
from dmhr.thesaurus.english.published import published_files
from dmhr.thesaurus.linking import ranker, scoring
from dmhr.thesaurus.linking.bilingual import read_bilingual
from dmhr.thesaurus.linking.pairs import Pairs, Spread, places_within
from dmhr.thesaurus.linking.stored import SCORE_TABLES


@pytest.fixture(scope="module")
def wordnets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wordnets")
    tools.write_wordnets(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ranker, "_TREES", 60)
        yield folder


@pytest.fixture(scope="module")
def tables(wordnets):
    return tools.linked_tables(wordnets)


@pytest.fixture
def review(wordnets, tables, tmp_path):
    review = review_of(wordnets / "croatian.xml", tmp_path)
    review._run.recorded.thesaurus_min_count = 20
    tools.add_links(review._run.folder, tmp_path / "thesaurus", tables, wordnets / "english.xml")
    return review


@pytest.fixture
def senses(review):
    return Senses(review._run, None, review, None)


def noise(texts):
    seeds = (zlib.crc32(text.encode()) for text in texts)
    return np.array([np.random.default_rng(seed).normal(size=24) for seed in seeds], np.float32)


def top1(tables, model="THESAURUS"):
    return tables["linking"].set_index(["model", "pos"]).top1[model, "N"]


def test_missing_words_get_their_concepts_whether_or_not_the_dictionary_has_those(tables):
    best = tables["senses"].query("missing").drop_duplicates("word").set_index("word")
    for number in MISSING:
        sense = best.loc[f"stvar{spelled(number)}_N"]
        assert (sense.ili, sense.exists) == (f"i{number}", number % 2 == 0)
    assert best.ili[TERM] == "i391"
    assert top1(tables) > 95
    assert top1(tables, "THESAURUS, whole synsets hidden") > 95
    assert top1(tables, "CROATIAN-ONLY") < 75  # a third of the words have no synonym


def test_a_hidden_word_gets_no_help_from_its_own_entries(wordnets, monkeypatch):
    """With random vectors, only the emptied synsets are a clue."""
    monkeypatch.setattr(ranker, "LEAST_EXAMPLES", 1)
    assert top1(tools.linked_tables(wordnets, noise, modelled=noise)) < 20


def test_a_bilingual_list_links_what_the_encoder_cannot(wordnets):
    bilingual = {
        member: {f"thing{spelled(number)}"}
        for number in tools.CONCEPTS
        for member in tools.croatian_members(number)
    }
    assert top1(tools.linked_tables(wordnets, noise, bilingual, modelled=noise)) > 95


def test_too_small_a_dictionary_is_not_linked(wordnets, monkeypatch):
    monkeypatch.setattr(ranker, "LEAST_EXAMPLES", 1000)
    with pytest.raises(Unavailable, match="It needs 1000"):
        tools.linked_tables(wordnets)


def test_the_queue_has_each_missing_word_once_until_it_is_decided(review, senses):
    queue = senses.attach(None, 50, None)
    assert set(queue.word) == {f"stvar{spelled(number)}_N" for number in MISSING} | {TERM}
    assert len(queue) == len(MISSING) + 1 and queue.score.is_monotonic_decreasing
    rows = queue.set_index("word")[["synset", "members", "english", "gloss", "hypernyms"]]
    described = ["a kind of thingadj", "thingadj (stvaradj)"]
    assert list(rows.loc["stvardjc_N"]) == ["hr-s392", "predmetdjc", "thingdjc", *described]
    assert list(rows.loc["stvardjd_N"]) == ["i393", "", "thingdjd", *described]

    review.accept("stvardjd_N", "en-s393")  # by the English id; the map lacks its ILI
    review.reject("stvardjc_N", "hr-s392")
    review.skip("stvardjf_N")
    after = senses.attach(None, 50, None).set_index("word")
    assert set(queue.word) - set(after.index) == {"stvardjd_N", "stvardjf_N"}
    assert after.synset["stvardjc_N"] != "hr-s392"
    assert senses.find("i393", None, 5).members.tolist() == ["stvardjd"]


def test_an_accepted_pair_joins_the_concept_that_both_words_are_linked_to(review, senses):
    review.links.senses["probability"] = np.where(review.links.senses.ili == "i391", 0.9, 0.1)
    review.accept(["stvardjb_N", TERM])
    assert senses.find("i391", None, 1).members[0] == "stvardjb, velika stvardjb"


def test_a_term_has_proposals(senses):
    table = senses.attach("Velika  stvardjb", 3, None)
    assert (table.word[0], table.synset[0], table.attrs["checked"]) == (TERM, "i391", True)


def test_synsets_are_found_in_either_language(senses):
    for text in ("ThingABC", "predmetabc", "hr-s12", "en-s12", "i12"):
        assert senses.find(text, None, 5).synset.tolist() == ["hr-s12"]
    assert senses.find("thingabc", "V", 5).empty


def test_a_draft_takes_the_senses_above_a_score(senses, tables):
    likely = tables["senses"].query("missing and probability >= 0.5")
    drafted = list(senses.automatic_senses(50))
    assert len(likely) and [sense.word for sense in drafted] == likely.word.tolist()
    assert [sense.confidence for sense in drafted] == pytest.approx(likely.probability.tolist())


def test_links_of_another_thesaurus_are_not_used(wordnets, tables, tmp_path):
    review = review_of(wordnets / "croatian.xml", tmp_path)
    tools.add_links(review._run.folder, wordnets, tables, wordnets / "english.xml")
    assert review.links is None


def test_the_report_shows_the_tables_and_each_has_tolerances(tables):
    assert views.attachment(tables, "linking").model.tolist()[0] == "THESAURUS"
    assert "existing" in views.link_precision(tables)
    for name, columns in SCORE_TABLES.items():
        moving = MOVING_COLUMNS[name]
        assert list(tables[name]) == columns
        assert set(tables[name].select_dtypes(float)) == set(moving.scores)
        assert set(moving.counts) <= set(tables[name].select_dtypes(int))


def test_scores_against_hand_computed_values():
    pairs = pd.DataFrame(
        [
            ("a_N", 0.9, True, True),
            ("a_N", 0.05, False, True),
            ("b_N", 0.86, False, True),
            ("b_N", 0.3, True, False),
        ],
        columns=["word", "probability", "right", "exists"],
    )
    (nouns,) = scoring.hit_rates(pairs, "probability", ["a_N", "b_N", "c_N", "d_N"])
    assert nouns == ("N", 4, 25, 50)
    bands = scoring.precision_table(pairs).set_index(["synsets", "band"]).drop(columns="model")
    assert list(bands.loc["existing", "80 to 100"]) == pytest.approx([2, 88, 50])
    assert list(bands.loc["new", "20 to 35"]) == pytest.approx([1, 30, 100])
    assert bands.n.sum() == len(pairs)

    senses = pairs.assign(count=[20, 20, 20, 19], missing=True, ili=list("wxyz"), exists=False)
    counts = scoring.count_table(senses, 20).set_index("cut")
    assert list(counts.loc["80", "words":]) == [2, 2, 2, 0]


def test_pairs_take_from_the_things_of_their_synsets():
    relation = sp.csr_array(np.array([[1, 1, 0], [0, 0, 0], [0, 1, 1]]))
    spread = Spread(Pairs(np.array([0, 0, 1]), np.array([0, 1, 2])), relation)
    values = spread.take(np.array([[1.0, 3, 9], [9, 4, 2]]))
    np.testing.assert_equal(spread.max(values), [3, np.nan, 4])
    np.testing.assert_equal(spread.mean(values), [2, np.nan, 3])
    assert spread.things[spread.best_items(values)].tolist() == [1, 1]
    assert places_within(np.array([0, 0, 1, 1]), np.array([1, 2, 4, 3])).tolist() == [1, 0, 0, 1]


@pytest.mark.parametrize(
    "content",
    [
        "pas\tdog\npas\thound\ntrčati\tto run\n",
        "dog,pas\nhound,pas\nrun,trčati\n",
        '\ufeffBr.;Engleski;Hrvatski\r\n1;"dog; hound";Pas\r\n2;run;trčati\r\n3;;mačka\r\n',
    ],
)
def test_a_bilingual_list_as_people_save_it(tmp_path, content):
    (tmp_path / "list.csv").write_bytes(content.encode())
    read = read_bilingual(tmp_path / "list.csv", "utf-8", {"pas", "trčati"}, {"dog", "run"})
    assert read == {"pas": {"dog", "hound"}, "trčati": {"run"}}


@pytest.mark.parametrize("content", ["pas\nmačka\n", "Hund\tdog\nKatze\tcat\n"])
def test_another_table_is_no_bilingual_list(tmp_path, content):
    (tmp_path / "list.csv").write_bytes(content.encode())
    with pytest.raises(InputError, match=r"list\.csv: expected a column of Croatian"):
        read_bilingual(tmp_path / "list.csv", "utf-8", {"pas"}, {"dog"})


def test_source_files_keep_the_order_of_senses_and_words_that_look_like_values(tmp_path):
    (tmp_path / "entries-n.yaml").write_text(
        "no:\n  n:\n    sense:\n"
        "    - {id: a, synset: 2-n, antonym: [b]}\n    - {id: b, synset: 1-n}\n"
    )
    (tmp_path / "noun.act.yaml").write_text(
        "1-n: {definition: [one], ili: i1, members: [no], partOfSpeech: n, hypernym: [2-n]}\n"
        "2-n: {definition: [two], ili: in, members: [no], partOfSpeech: n}\n"
    )
    wordnet = read_sources(list(tmp_path.iterdir()))
    assert wordnet.rows_with("No") == [1, 0]
    assert wordnet.hypernyms_of(wordnet.named("i1")) == [wordnet[1]]
    assert (wordnet[1].ili, wordnet[1].field, wordnet[1].related) == ("", "noun.act", ["oewn-1-n"])


def test_a_wordnet_is_read_once_and_a_failed_download_is_no_error(wordnets, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = cache.english_wordnet_in(wordnets / "english.xml")
    monkeypatch.setattr(cache, "read_lmf", None)
    assert cache.english_wordnet_in(wordnets / "english.xml").table == first.table
    assert len(published_files()) == 72
    with pytest.raises(Unavailable, match="could not be downloaded"):
        cache.fetch_open_english_wordnet(str(tmp_path / "empty mirror"))
    monkeypatch.setattr(cache, "download", None)  # the job that links may have no network
    with pytest.raises(Unavailable, match="could not be downloaded"):
        cache.open_english_wordnet()


def test_the_croatian_wordnet_is_refused_as_the_english_one(wordnets):
    with pytest.raises(InputError, match="has a Croatian lexicon"):
        read_lmf(wordnets / "croatian.xml")


def test_the_setting_names_the_download_or_a_file_or_nothing(wordnets):
    def english(**wordnet):
        return load_settings({"experiment": "sample", "wordnet": wordnet}).wordnet.english

    assert english() is None
    assert english(english="oewn-2024") == "oewn-2024"
    assert english(english=str(wordnets / "english.xml")) == Local(str(wordnets / "english.xml"))


def test_a_failed_download_is_tried_again_once_the_files_can_be_had(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wordnet = {"english": "oewn-2024"}
    settings = load_settings({"experiment": "sample", "wordnet": wordnet, "mirror": str(tmp_path)})

    def retry_mark():
        plan = SimpleNamespace(settings=settings, out="results")
        return LinksJobs(plan, SimpleNamespace(folder="encoder")).retry_mark(None)

    with skippable("results/links"):
        cache.open_english_wordnet()
    assert not retry_mark()
    first_file = address_of(published_files()[0].url, settings.mirror)
    first_file.parent.mkdir(parents=True)
    first_file.touch()
    assert (tmp_path / retry_mark()).is_file()
