"""Plain searches, in sentences that can be counted by hand and in random ones."""

import random

import pytest
from plain_queries import random_corpus
from small_search import SmallSearch, conllu_of

from dmhr.errors import InputError

SE = "se/sebe/Px--sa"
SENTENCES = f"""
Dobro/dobro/Rgp jutro/jutro/Ncnsn !/!/Z
dobrog/dobar/Agpnsgy jutra/jutro/Ncnsg
dobro/dobar/Agpnsny djelo/djelo/Ncnsn
Radi/raditi/Vmr3s {SE} o/o/Sl kući/kuća/Ncfsl
Ovdje/ovdje/Rgp {SE} ne/ne/Qz radi/raditi/Vmr3s o/o/Sl stanu/stan/Ncmsl
Radilo/raditi/Vmp-sn bi/biti/Vaa3s {SE} o/o/Sl tome/taj/Pd-nsl
Smije/smijati/Vmr3s {SE} i/i/Cc radi/raditi/Vmr3s o/o/Sl glavi/glava/Ncfsl
Ribar/ribar/Ncmsn radi/raditi/Vmr3s
Ribari/ribar/Ncmpn rade/raditi/Vmr3p
Žena/žena/Ncfsn radi/raditi/Vmr3s
Ja/ja/Pp1-sn sam/biti/Var1s sam/sam/Agpmsnn
Vratio/vratiti/Vmp-sm sam/biti/Var1s {SE} kući/kuća/Ncfsd
Jučer/jučer/Rgp {SE} vratila/vratiti/Vmp-sf kući/kuća/Ncfsd
Vratiti/vratiti/Vmn {SE} kući/kuća/Ncfsd
Kako/kako/Rgp si/biti/Var2s ?/?/Z
osnovna/osnovan/Agpfsny škola/škola/Ncfsn
osnovne/osnovan/Agpfsgy škole/škola/Ncfsg
kućica/kućica/Ncfsn */*/Z |/|/Z "/"/Z
član/član/Ncmsn SDP/SDP/Npmsn -/-/Z a/a/Cc
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    text = "".join(map(conllu_of, SENTENCES.strip().splitlines()))
    return SmallSearch.of(tmp_path_factory.mktemp("plain"), {"texts": text})


@pytest.mark.parametrize(
    ("typed", "matches"),
    [
        ("dobro jutro", ["Dobro jutro", "dobrog jutra"]),
        ("radi se o", ["Radi se o", "radi o", "Radilo bi se o"]),
        ("se radi o", ["Radi se o", "radi o", "Radilo bi se o"]),
        ("ja sam", ["Ja sam"]),
        ("vratiti se kući", ["Vratio sam se kući", "vratila kući", "Vratiti se kući"]),
        ("vratio se", ["Vratio", "vratila", "Vratiti se"]),
        ("osnovna škola", ["osnovna škola", "osnovne škole"]),
        ("osnovan škola", ["osnovna škola", "osnovne škole"]),
        ("osnovnu škola", ["osnovna škola", "osnovne škole"]),
        ("škola", ["škola", "škole"]),
        ("škole", ["škole"]),
        ("sam", ["sam", "sam", "sam"]),
        ("sam_A", ["sam"]),
        ("kućic*", ["kućica"]),
        ("škol?", ["škola", "škole"]),
        ("djelo|stan", ["djelo", "stanu"]),
        ("dobro djelo|jutra", ["Dobro jutro", "dobrog jutra", "dobro djelo"]),
        ("ja sam | kako si", ["Ja sam", "Kako si"]),
        ("radi * o", ["Radi se o"]),
        ("kako si?", ["Kako si ?"]),
        ("?", ["?"]),
        (r"si\?", ["si ?"]),
        (r"\*", ["*"]),
        ("|", ["|"]),
        ('"_Z', ['"']),
        ("SDP-a", ["SDP - a"]),
    ],
)
def test_a_search_finds_these_and_so_does_its_cql(run, typed, matches):
    lines = run.concordance(typed)
    assert lines.match.tolist() == matches
    assert run.concordance(run.cql(typed)).equals(lines)


@pytest.mark.parametrize(
    ("typed", "matches"),
    [("škola", ["škola"]), ("dobro jutro", ["Dobro jutro"]), ("radi se o", ["Radi se o"])],
)
def test_form_finds_only_what_was_typed(run, typed, matches):
    assert run.concordance(typed, form=True).match.tolist() == matches


def test_a_form_offers_its_words_and_a_missing_word_is_named(run):
    assert run.concordance("sam").attrs["readings"] == ["biti_V", "sam_A"]
    assert run.concordance("dobro jutroo").attrs["notes"][0].startswith("`jutroo` is not in")
    with pytest.raises(InputError, match="did you mean škola"):
        run.concordance("skola")


def test_a_token_may_have_a_space_inside(tmp_path):
    text = conllu_of("Novom+Sadu/Novi+Sad/Npmsl i/i/Cc 10+000/10+000/Mdc").replace("+", " ")
    run = SmallSearch.of(tmp_path, {"texts": text})
    assert run.concordance("novi sad | 10 000").match.tolist() == ["Novom Sadu", "10 000"]


def test_a_phrase_includes_its_lines_as_typed(run, tmp_path):
    sentences, _ = random_corpus(random.Random(3), tmp_path, documents=8)
    corpora = {
        SmallSearch(tmp_path): [[token.word for token in each.tokens] for each in sentences],
        run: [
            [token.rsplit("/", 2)[0] for token in line.split()]
            for line in SENTENCES.strip().splitlines()
        ],
    }
    checked = 0
    for searched, sentences in corpora.items():
        sentence_start = 0
        for forms in sentences:
            for first in range(len(forms) - 1):
                last = min(first + 2 + checked % 3, len(forms))
                phrase = " ".join(forms[first:last])
                if '"' in phrase:  # which makes it CQL
                    continue
                typed = phrase.lower().replace("|", r"\|")
                spans = searched.concordance(typed, top=1000).attrs["spans"]
                start, end = sentence_start + first, sentence_start + last
                if typed == "vratiti se":  # a lemma with `se` is one word, whose hit is the verb
                    end -= 1
                assert (start, end) in spans, typed
                checked += 1
            sentence_start += len(forms)
    assert checked > 100


def test_garbled_searches_get_an_answer_or_a_message(run):
    pieces = ["se", "radi", "kuć", "sam", "_V", "_", " ", " ", " ", "*", "?", "|", "\\", "(", ")"]
    pieces += [".", "-", "•", "\0", "\ud800", "\u00ad", "İ", "ß", "ǂ", "{2}", "+", "$", "\n", "<s"]
    chance, answered = random.Random(4), 0
    for _ in range(300):
        typed = "".join(chance.choices(pieces, k=chance.randint(0, 6)))
        for ask in (run.concordance, lambda match: run.wordlist(match=match)):
            try:
                ask(typed)
                answered += 1
            except InputError as error:
                is_text = not {"\0", "\ud800"} & set(typed)
                # The CQL that a plain search is turned into has no mistakes.
                assert "^" not in str(error) or not is_text or ask != run.concordance, typed
    assert answered > 250
