import pytest
from served_pages import PHONE
from small_parses import conllu_of
from workflows import dmhr

_WITH_DA = (
    "Trebam trebati Vmr1s 0 root|da da Cs 3 mark|idem ići Vmr1s 1 ccomp|brzo brzo Rgp 3 advmod"
)
_WITH_INFINITIVE = "Učenica učenica Ncfsn 2 nsubj|treba trebati Vmr3s 0 root|ići ići Vmn 2 xcomp"
_GOVERNING = (
    "Ministrica ministrica Ncfsn 2 nsubj|upravlja upravljati Vmr3s 0 root"
    "|brzim brz Agpmsiy 4 amod|brodom brod Ncmsi 2 obj"
)
_RULING = "Kraljica kraljica Ncfsn 2 nsubj|vlada vladati Vmr3s 0 root|zemljom zemlja Ncfsi 2 obl"
_WITH_PREPOSITION = (
    "Vlada vlada Ncfsn 2 nsubj|ide ići Vmr3s 0 root|s s Si 5 case"
    "|novom nov Agpfsiy 5 amod|učenicom učenica Ncfsi 2 obl"
)
_TERM = (
    "Vlada vlada Ncfsn 2 nsubj|diže dizati Vmr3s 0 root"
    "|kamatnu kamatni Agpfsay 4 amod|stopu stopa Ncfsa 2 obj"
)
_FAST = "Brzo brz Agpnsny 2 amod|pismo pismo Ncnsn 3 nsubj|ide ići Vmr3s 0 root"
_LONG = "|".join(
    ["Stoji stajati Vmr3s 0 root", *["vrlo vrlo Rgp 1 advmod"] * 40, "kula kula Ncfsn 1 nsubj"]
)
# For each source its documents, and for each of those its sentences.
_GRAMMAR = {
    "news": [
        [_WITH_INFINITIVE] * 5 + [_GOVERNING] * 4 + [_TERM] * 30,
        [_WITH_DA, _FAST, _FAST, _WITH_PREPOSITION, _WITH_PREPOSITION, _TERM],
    ],
    "novels": [
        [_WITH_DA] * 3 + [_WITH_INFINITIVE] * 2 + [_RULING] * 3,
        [_GOVERNING, _WITH_PREPOSITION, _FAST, _TERM, _LONG],
    ],
}


@pytest.fixture(scope="session")
def grammar(tmp_path_factory):
    """A small parsed corpus whose counts are known, run as far as its concordances."""
    folder = tmp_path_factory.mktemp("grammar")
    for source, documents in _GRAMMAR.items():
        texts = [
            f"# newdoc id = {source}{number}\n{conllu_of(*sentences)}"
            for number, sentences in enumerate(documents)
        ]
        (folder / f"{source}.conllu").write_text("".join(texts), "utf-8")
    (folder / "experiment.yaml").write_text(
        "sources: {news: {files: news.conllu}, novels: {files: novels.conllu}}\n"
        "vocabulary: {min_count: 1}\n"
    )
    dmhr(folder, "run", "concordances")
    return folder / "results/experiment"


@pytest.fixture
def page(browser):
    """It must end without a script's error, and no wider than its window."""
    page, errors = browser.new_page(viewport=PHONE), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    assert not errors
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    page.close()
