import pytest

from dmhr.api.tags import explain_tag

# How the published table's features read in our words, where they differ.
OUR_WORDS = {
    "Adposition": "preposition",
    "Residual": "",
    "Animate=yes": "animate",
    "Animate=no": "inanimate",
    "Definiteness=yes": "definite",
    "Definiteness=no": "indefinite",
    "Form=digit": "digits",
    "Form=letter": "letters",
    "Type=emo": "emoticon",
    "Type=at": "@-mention",
}


@pytest.mark.parametrize(
    ("tag", "meaning"),
    [
        ("Ncfsg", "common noun, feminine, singular, genitive"),
        ("Vmp-pf", "main verb, participle, plural, feminine"),
        ("Sl Z", "preposition with the locative + punctuation"),
        ("N", "noun"),
        ("Ncxsg", ""),
        ("Ccc", ""),
        ("NOUN", ""),
        ("", ""),
    ],
)
def test_a_tag_in_words(tag, meaning):
    assert explain_tag(tag) == meaning


def test_every_published_tag_is_explained_with_its_features(shared):
    lines = (shared / "formats/msd-human-hbs.tbl").read_text("utf-8").splitlines()
    explanations = set()
    for line in lines:
        _, tag, _, features = line.split("\t")
        expected = [OUR_WORDS.get(each, each.split("=")[-1].lower()) for each in features.split()]
        explanation = explain_tag(tag)
        assert set(filter(None, expected)) <= set(explanation.lower().replace(",", "").split()), tag
        explanations.add(explanation)
    assert len(explanations) == len({line.split("\t")[1] for line in lines}) > 900
