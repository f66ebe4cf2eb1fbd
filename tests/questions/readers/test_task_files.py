import pytest

from dmhr.errors import InputError
from dmhr.questions.readers.questions import read_exclusions, read_questions
from dmhr.questions.readers.tasks import read_analogies, read_word_pairs


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "t.csv").write_text(text, encoding="utf-8")
        return tmp_path / "t.csv"

    return save


QUESTIONS = [
    ["kuća_N", "dom_N", "riba_N", "nan_N", "sol_N"],
    ["brz_A", "hitar_A", "žut_A", "slan_A", "gluh_A"],
]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join("\t".join(question) for question in QUESTIONS),
        "target,answer,distractor1,distractor2,distractor3,pos\n"
        "kuća,dom,riba,nan,sol,N\nbrz,hitar,žut,slan,gluh,A\n",
        "Test sinonima\n\nBr.;Vrsta riječi;Riječ;A;B;C;D;Točan odgovor\n"
        "1;imenica;KUĆA;Riba;Nan;Dom;Sol;c)\n;;;;;;;\n2;pridjev;Brz;hitar;žut;slan;gluh;A\n",
        "key,D,C,B,A,target,pos\nB,sol,nan,dom,riba,kuća,N\nD,hitar,gluh,slan,žut,brz,A\n",
        "N;kuća;riba;dom;nan;sol;2\nA;brz;žut;slan;gluh;hitar;4\n",
        "kuća;riba;dom;nan;sol;B;N\nbrz;hitar;žut;slan;gluh;A;A\n",
        "1.;kuća;riba;dom;nan;sol;dom;N\n2.;brz;žut;slan;gluh;hitar;Hitar;A\n",
    ],
)
def test_question_files_as_people_save_them(saved, text):
    assert read_questions(saved(text)).values.tolist() == QUESTIONS


def test_unusable_questions_are_counted(saved):
    rows = ["kuća;riba;dom;nan;sol;B", "a1;b1;c1;d1;e1;F", "a1;b1;b1;d1;e1;A", "a1;b1;;d1;e1;A"]
    frame = read_questions(saved("\n".join([*rows, "a1;b1 se;c1;d1;e1;A"])))
    assert frame.values.tolist() == [[word[:-1] + "?" for word in QUESTIONS[0]]]
    assert frame.attrs["skipped"] == {"malformed": 3, "reflexive": 1}


@pytest.mark.parametrize(
    "text",
    ["", "kuća;dom;riba", "kuća;dom;riba;nan;sol;0", "target;a;b;c;d\nkuća;dom;riba;nan;sol"],
)
def test_questions_without_a_clear_answer_are_refused(saved, text):
    with pytest.raises(InputError, match="t.csv"):
        read_questions(saved(text))


@pytest.mark.parametrize(
    "text", ["kuća\tdom\nbrz\thitar", "Riječ 1;Riječ 2;Razlog\nKuća_N;dom_N;x\n;;\nBRZ;hitar;\n"]
)
def test_exclusions(saved, text):
    assert read_exclusions(saved(text)) == [("kuća", "dom"), ("brz", "hitar")]
    assert read_exclusions(saved("\n")) == []


@pytest.mark.parametrize(
    "text",
    [
        "kuća\tdom\t7.5\nnan\t1e5\t0\n=1+1\t<b>\t10\n",
        "kuća dom\t7,5\t\r\nnan   1e5 0\r\n=1+1\t<b>\t10,00\r\n",
        "Sličnost, 2. krug;;\n\nPojam A;Pojam B;Bodovi\nKUĆA;Dom;7,5\n;;\nnan;1e5;0\n=1+1;<b>;10\n",
        'id,score,word2,word1,sd\n1,"7,5",dom,kuća,1\n2,0,1e5,nan,1\n3,10,<b>,\'=1+1,1\n',
        "1;kuća;dom;N;7,5\n2;nan;1e5;N;0\n3;=1+1;<b>;N;10\n",
    ],
)
def test_word_pairs_as_people_save_them(saved, text):
    expected = [["kuća", "dom", 7.5], ["nan", "1e5", 0], ["=1+1", "<b>", 10]]
    assert read_word_pairs(saved(text)).values.tolist() == expected


@pytest.mark.parametrize("header", ["", "first,second,score\n"])
def test_an_ambiguous_score_is_not_guessed(saved, header):
    with pytest.raises(InputError, match="t.csv, line .: which of 7 and 5"):
        read_word_pairs(saved(f"{header}kuća,dom,7,5\nriba,sol,1,25\n"))


def test_pairs_without_a_score_are_counted_or_refused(saved):
    frame = read_word_pairs(saved("kuća;dom;7\nriba;sol;\nriba;dom;nan\n"))
    assert (len(frame), frame.attrs["skipped"]) == (1, {"malformed": 2})
    with pytest.raises(InputError, match="t.csv: expected.*line 1"):
        read_word_pairs(saved("kuća;dom\n"))


@pytest.mark.parametrize(
    "text",
    [
        ": rod riječi\nKralj kraljica lav lavica\n\n: b\nnan a1 b1 c1\nkratak red\n",
        ": rod riječi;;;\nkralj;kraljica;lav;lavica\n: b;;;\nnan;a1;b1;c1\nkratak;red;;\n",
        "a,b,c,d,section\nkralj,kraljica,lav,lavica,rod riječi\nnan,a1,b1,c1,b\nkratak,red,,,b\n",
    ],
)
def test_analogies(saved, text):
    frame = read_analogies(saved(text))
    assert frame.values.tolist() == [
        ["rod riječi", "kralj", "kraljica", "lav", "lavica"],
        ["b", "nan", "a1", "b1", "c1"],
    ]
    assert frame.attrs["skipped"] == {"malformed": 1}


@pytest.mark.parametrize(("name", "rows"), [("wordsim353-hr.tsv", 353), ("rg-hr.tsv", 65)])
def test_the_real_word_pairs_load_whole(mirrored, name, rows):
    frame = read_word_pairs(mirrored(name))
    assert len(frame) == rows and frame.score.between(0, 10).all()


def test_the_real_analogies_load_whole(mirrored):
    frame = read_analogies(mirrored("analogy_corpus/corpus.txt"))
    assert frame.section.nunique() == 23 and frame.attrs["skipped"] == {}
