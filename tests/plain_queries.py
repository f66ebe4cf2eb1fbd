"""Random corpora and queries, and a token-by-token matcher that shares nothing with the engine.

A random query is made together with its meaning, so the parser is tested too.
"""

import re
from typing import NamedTuple

from dmhr.corpus.catalogue import write_catalogue
from dmhr.index.build import TokenTable, build_index
from dmhr.index.reader import Index
from dmhr.tokens.encoding import encode
from dmhr.tokens.headwords.decide import with_headwords

WORDS = [
    ("kuća", "kuća", "NOUN", "Ncfsn"),
    ("Kuća", "kuća", "NOUN", "Ncfsn"),
    ("kuće", "kuća", "NOUN", "Ncfsg"),
    ("grad", "grad", "NOUN", "Ncmsn"),
    ("čaše", "čaša", "NOUN", "Ncfpn"),
    ("nova", "nov", "ADJ", "Agpfsny"),
    ("gradi", "graditi", "VERB", "Vmr3s"),
    ("u", "u", "ADP", "Sl"),
    ("i", "i", "CCONJ", "Cc"),
    (".", ".", "PUNCT", "Z"),
]
RARE_WORDS = [("ljeto", "ljeto", "NOUN", "Ncnsn"), ("ŽUTA", "žut", "ADJ", "Agpfsny")]
VALUES = {
    "word": ["kuća", "[kK]uć.", "(?i)KUĆA", r"\.", ".", "gra.*", ".*e", "u|i", "ljeto", "nema"],
    "lc": ["kuća", "žuta", "ž.*", r"\w{4}", "Kuća"],
    "lemma": ["kuća", "grad.*", "ljeto|žut", "[^k].*"],
    "tag": ["N.*", "A.*|V.*", "..f.*", "Z", "[^N].*"],
    "deprel": ["root", "n.*", "obj|amod"],
}


class PlainToken(NamedTuple):
    word: str
    lc: str
    lemma: str
    tag: str
    deprel: str
    head: int  # from 1; 0 for the root


class PlainSentence(NamedTuple):
    tokens: list[PlainToken]
    start: int  # in the corpus
    source: str
    document: int


def index_of(folder, conllu_by_source):
    """The index of CoNLL-U texts, made without the workflow."""
    tables = []
    for source, text in conllu_by_source.items():
        (folder / f"{source}.conllu").write_text(text, "utf-8")
        encode(
            [folder / f"{source}.conllu"],
            folder / f"{source}.parquet",
            source=source,
            labels=[f"{source}.conllu"],
            decide=with_headwords,
        )
        tables.append(TokenTable(folder / f"{source}.parquet", source))
    write_catalogue([], [], folder / "documents.parquet", folder / "copies.txt")
    build_index(tables, folder / "documents.parquet", folder / "index")
    return Index(folder / "index")


def random_corpus(random, folder, documents=16):
    sentences, texts, start = [], {"news": "", "novels": ""}, 0
    for document in range(documents):
        source = "news" if document < documents // 2 else "novels"
        texts[source] += f"# newdoc id = {document}\n"
        for _ in range(random.randint(1, 5)):
            tokens = []
            for number in range(1, random.randint(1, 9) + 1):
                words = RARE_WORDS if random.random() < 0.05 else WORDS
                form, lemma, universal, tag = random.choice(words)
                head = random.randint(1, number - 1) if number > 1 else 0
                label = random.choice(["nsubj", "nmod", "obj", "amod"]) if head else "root"
                tokens.append(PlainToken(form, form.lower(), lemma, tag, label, head))
                cells = [number, form, lemma, universal, tag, "_", head, label, "_", "_"]
                texts[source] += "\t".join(map(str, cells)) + "\n"
            texts[source] += "\n"
            sentences.append(PlainSentence(tokens, start, source, document))
            start += len(tokens)
    return sentences, index_of(folder, texts)


def random_condition(random, depth=2):
    """Its CQL, and a function of a sentence's tokens and one of them."""
    kind = random.choice(["test"] * 4 + ["head", "not", "and", "or"] if depth else ["test"])
    if kind == "not":
        text, holds = random_condition(random, depth - 1)
        return f"!{text}", lambda *at: not holds(*at)
    if kind in ("and", "or"):
        (one, first), (other, second) = (random_condition(random, depth - 1) for _ in range(2))
        sign, join = ("&", all) if kind == "and" else ("|", any)
        return f"({one} {sign} {other})", lambda *at: join([first(*at), second(*at)])
    attribute = random.choice(list(VALUES))
    value, sign = random.choice(VALUES[attribute]), random.choice(["=", "=", "=", "!=", "=="])
    if sign == "==":
        value = value.replace("\\", "")

    def holds(tokens, token):
        if kind == "head":
            if not token.head:
                return False
            token = tokens[token.head - 1]
        text = getattr(token, attribute)
        return text == value if sign == "==" else bool(re.fullmatch(value, text)) == (sign == "=")

    prefix = "head." if kind == "head" else ""
    return f'{prefix}{attribute}{sign}"{value}"', holds


def random_pattern(random, depth=2):
    """Its CQL, and a function that gives the ends of its matches from a place in a sentence."""
    kinds = ["token", "token", "any"]
    kinds += ["sequence"] * 4 + ["repeat"] * 3 + ["options", "edge", "inner"] if depth else []
    return _PATTERNS[random.choice(kinds)](random, depth - 1)


def _token(random, depth):
    text, holds = random_condition(random)

    def ends(tokens, at):
        return {at + 1} if at < len(tokens) and holds(tokens, tokens[at]) else set()

    return f"[{text}]", ends


def _any(random, depth):
    return "[]", lambda tokens, at: {at + 1} if at < len(tokens) else set()


def _sequence(random, depth):
    parts = [random_pattern(random, depth) for _ in range(random.randint(2, 3))]

    def ends(tokens, at):
        places = {at}
        for _, part in parts:
            places = {end for place in places for end in part(tokens, place)}
        return places

    return "(" + " ".join(text for text, _ in parts) + ")", ends


def _repeat(random, depth):
    text, part = random_pattern(random, depth)
    signs = {"?": (0, 1), "*": (0, 12), "+": (1, 12), "{2}": (2, 2), "{0,2}": (0, 2)}
    signs |= {"{2,}": (2, 12), "{1,3}": (1, 3)}
    sign = random.choice(list(signs))
    least, most = signs[sign]

    def ends(tokens, at):
        places, found = {at}, set()
        for times in range(most + 1):
            found |= places if times >= least else set()
            places = {end for place in places for end in part(tokens, place)}
        return found

    return f"({text}){sign}", ends


def _options(random, depth):
    (one, first), (other, second) = random_pattern(random, depth), random_pattern(random, depth)
    return f"({one} | {other})", lambda *at: first(*at) | second(*at)


def _edge(random, depth):
    text, part = random_pattern(random, depth)
    return random.choice(
        [
            (f"(<s> {text})", lambda tokens, at: part(tokens, at) if at == 0 else set()),
            (f"({text} </s>)", lambda tokens, at: part(tokens, at) & {len(tokens)}),
            (f"(<s> | {text})", lambda tokens, at: part(tokens, at) | ({0} & {at})),
        ]
    )


def _inner(random, depth):
    text, part = random_pattern(random, depth)
    other_text, other = random_pattern(random, depth)
    if random.random() < 0.3:
        text, part = "<s/>", lambda tokens, at: {len(tokens)} if at == 0 else set()
    keyword = random.choice(["within", "containing", "!within", "!containing"])

    def passes(tokens, start, end):
        others = spans_in(tokens, other)
        if keyword.endswith("within"):
            found = any(first <= start and end <= last for first, last in others)
        else:
            found = any(start <= first and last <= end for first, last in others)
        return found != keyword.startswith("!")

    def ends(tokens, at):
        return {end for end in part(tokens, at) if end > at and passes(tokens, at, end)}

    return f"({text} {keyword} {other_text})", ends


_PATTERNS = {
    "token": _token,
    "any": _any,
    "sequence": _sequence,
    "repeat": _repeat,
    "options": _options,
    "edge": _edge,
    "inner": _inner,
}


def spans_in(tokens, ends):
    return [(at, end) for at in range(len(tokens)) for end in sorted(ends(tokens, at)) if end > at]


def plain_hits(sentences, ends):
    """The start and the end of each hit in the corpus, in order."""
    return [
        (sentence.start + start, sentence.start + end)
        for sentence in sentences
        for start, end in spans_in(sentence.tokens, ends)
    ]
