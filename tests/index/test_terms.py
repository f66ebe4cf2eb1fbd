"""Terms and their sketches, in sentences that can be counted by hand."""

from collections import Counter

import pytest
from plain_queries import index_of
from small_parses import conllu_of

from dmhr.index.concordance import collocation_hits, lines_of
from dmhr.index.phrase import PhraseHead
from dmhr.index.query.hits import QueryHits
from dmhr.index.query.parser import parse
from dmhr.index.sketch import Collocations
from dmhr.index.terms.candidates import count_phrases
from dmhr.index.terms.citation import dictionary_form
from dmhr.index.terms.ranking import Searched, commonest_terms, rank_terms

RATES = [
    "Kamatne kamatan Agpfpny 2 amod|stope stopa Ncfpn 3 nsubj|rastu rasti Vmr3p 0 root",
    "Snizi sniziti Vmm2s 0 root|visoku visok Agpfsay 4 amod|kamatnu kamatan Agpfsay 4 amod"
    "|stopu stopa Ncfsa 1 obj",
    "Snizi sniziti Vmm2s 0 root|kamatnu kamatan Agpfsay 3 amod|stopu stopa Ncfsa 1 obj",
]
OTHER_RATE = "Snizi sniziti Vmm2s 0 root|stopu stopa Ncfsa 1 obj"
MINISTER = (
    "Piše pisati Vmr3s 0 root|ministru ministar Ncmsd 1 iobj|financija financije Ncfpg 2 nmod"
)
UNION = "U u Sl 3 case|Europskoj europski Agpfsly 3 amod|uniji unija Ncfsl 0 root"
COUNCIL = "O o Sl 3 case|radničkom radnički Agpnsly 3 amod|vijeću vijeće Ncnsl 0 root"
BODY = "O o Sl 3 case|središnjem središnji Agpnsly 3 amod|tijelu tijelo Ncnsl 0 root"
RIGHTS = "Ljudska ljudski Agpnpny 2 amod|prava pravo Ncnpn 0 root"
OF_RIGHTS = "O o Sl 3 case|ljudskim ljudski Agpnply 3 amod|pravima pravo Ncnpl 0 root"
UNFINISHED = (
    "Danom dan Ncmsi 0 root|stupanja stupanje Ncnsg 1 nmod|na na Sa 4 case|snagu snaga Ncfsa 2 nmod"
)
DISAGREEING = "Daj dati Vmm2s 0 root|siromašnima siromašan Agpmpdy 1 iobj|kruha kruh Ncmsg 1 obj"


def forms_by_count(index, where=None):
    candidates = count_phrases(index, index.part(where))
    return {
        dictionary_form(index, candidates.occurrences(row)): count
        for row, count in enumerate(candidates.counts)
    }


def test_inflections_count_together_under_the_dictionary_form(tmp_path):
    trees = [*RATES, MINISTER, UNION, COUNCIL, BODY, RIGHTS, OF_RIGHTS, DISAGREEING]
    assert forms_by_count(index_of(tmp_path, {"texts": conllu_of(*trees)})) == {
        "kamatna stopa": 3,
        "visoka kamatna stopa": 1,
        "ministar financija": 1,
        "Europska unija": 1,
        "radničko vijeće": 1,
        "središnje tijelo": 1,
        "ljudska prava": 2,
    }


def test_a_plural_term_is_cited_as_a_dictionary_lists_it(tmp_path):
    index = index_of(tmp_path, {"texts": conllu_of(*RATES, RIGHTS, OF_RIGHTS)})
    assert commonest_terms(index, lambda term: False) == {"kamatna stopa": 3, "ljudska prava": 2}
    assert list(commonest_terms(index, {"ljudsko pravo"}.__contains__))[1] == "ljudsko pravo"


def test_whole_terms_are_ranked_against_the_reference(tmp_path):
    texts = {
        "laws": conllu_of(*RATES, *[UNION] * 4, *[UNFINISHED] * 5, MINISTER),
        "news": conllu_of(*[UNION] * 3, OTHER_RATE),
    }
    index = index_of(tmp_path, texts)
    laws, news = (
        Searched(index, index.part(name), Counter(forms_by_count(index, name)).__getitem__)
        for name in texts
    )
    assert (laws.tokens, news.tokens) == (45, 11)
    assert rank_terms(laws, news, 10) == [
        ("kamatna stopa", 3, pytest.approx((3e6 / 45 + 10) / 10)),
        ("Europska unija", 4, pytest.approx((4e6 / 45 + 10) / (3e6 / 11 + 10))),
    ]
    assert rank_terms(laws, None, 1) == [("Europska unija", 4, pytest.approx(4e6 / 45))]


def test_a_phrases_sketch_has_its_heads_arcs_that_lead_out_of_it(tmp_path):
    index = index_of(tmp_path, {"texts": conllu_of(*RATES, OTHER_RATE)})
    phrase = PhraseHead(
        index, QueryHits(index, parse('[lc="kamatn."] [lemma="stopa"]')).first(99)[0]
    )
    collocations = Collocations(index, phrase.word, None, phrase)
    rows = collocations.rows(collocations.best(9, 9, 1))
    assert phrase.word == "stopa_N"
    assert {row.word: row.frequency for row in rows} == {"sniziti_V": 2, "rasti_V": 1, "visok_A": 1}
    spans, _ = collocation_hits(index, "stopa_N", None, "sniziti_V", None, phrase).first(9)
    matches = [line.match for line in lines_of(index, spans)]
    assert matches == ["Snizi visoku kamatnu stopu", "Snizi kamatnu stopu"]
