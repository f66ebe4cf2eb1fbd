"""Reads CQL as NoSketch Engine's users type it, by recursive descent over this grammar.

query        = alternatives (["!"] ("within" | "containing") alternatives)*
alternatives = sequence ("|" sequence)*
sequence     = (element [repetition])+
element      = "[" [condition] "]" | string | structure | "(" query ")"
condition    = conjunction ("|" conjunction)*
conjunction  = test ("&" test)*
test         = "!" test | "(" condition ")" | name ("=" | "!=" | "==" | "!==") string
"""

import re

from dmhr.core.text import normalise
from dmhr.index.query import syntax
from dmhr.index.query.lexer import Symbol, symbols_of, why_stray
from dmhr.index.query.regex import require_valid
from dmhr.index.query.syntax import Condition, Pattern, QueryError

MOST_DEPTH, MOST_REPEATS = 20, 2000
_HEAD = "head."
_OTHER_NAMES = {"lemma_lc": "lemma", "word_lc": "lc"}
_REPEATS = {"?": (0, 1), "*": (0, None), "+": (1, None)}
_RESTRICTIONS: dict[str, type[syntax.Within | syntax.Containing]] = {
    "within": syntax.Within,
    "containing": syntax.Containing,
}
# What other engines have, by the symbol that it starts with.
_UNSUPPORTED = {
    "meet": "`meet` is not supported: use a gap such as []{0,3}, or filter the lines",
    "union": "`union` is not supported: put | between the queries",
    "ws": "`ws` is not supported: open the lines of a sketch's row instead",
    "term": "`term` is not supported: search for the term as a phrase",
    "swap": "`swap` is not supported",
    "ccoll": "`ccoll` is not supported",
    "~": "the thesaurus operator `~` is not supported",
    "#": "a token's number, written with `#`, is not supported",
    "%": 'flags such as `%c` are not supported: write [lc="…"] or "(?i)…"',
    "<=": "the comparison `<=` is not supported: limit the search to a range of dates instead",
    ">=": "the comparison `>=` is not supported: limit the search to a range of dates instead",
}
_WHOLE_DOCUMENT = "a hit never crosses a sentence, so <doc/> can only follow `within`"


def is_cql(text: str) -> bool:
    """Anything else is a plain search."""
    return "[" in text or '"' in text or bool(re.search(r"</?(s|doc)\b.*>", text))


def parse(query: str) -> Pattern:
    """The tree of a query, or a `QueryError` that points at the mistake."""
    return _Parser(symbols_of(normalise(query))).whole_query()


class _Parser:
    def __init__(self, symbols: list[Symbol]) -> None:
        self._symbols, self._place, self._depth = symbols, 0, 0

    def whole_query(self) -> Pattern:
        first = self._next
        pattern = self._query()
        self._take(";")
        if self._next.text == "&":
            raise self._error("conditions across tokens, after `&`, are not supported")
        if self._next.kind != "end":
            raise self._expected("a token, `within`, `containing` or the end of the query")
        if syntax.is_documents(pattern):
            raise QueryError(_WHOLE_DOCUMENT, first.position)
        self._require_tokens(pattern, first)
        return pattern

    # Patterns

    def _query(self) -> Pattern:
        first = self._next
        outer_depth = self._depth
        self._go_deeper()
        pattern = self._alternatives()
        while self._at_restriction():
            self._go_deeper()
            negated = self._take("!") or self._take("not")
            keyword = self._advance()
            if self._take("!"):
                negated = not negated
            second = self._next
            other = self._alternatives()
            self._require_tokens(pattern, first)
            self._require_tokens(other, second)
            self._require_fitting_units(keyword, pattern, other)
            pattern = _RESTRICTIONS[keyword.text](pattern, other, negated)
        self._depth = outer_depth
        return pattern

    def _at_restriction(self) -> bool:
        keyword = self._after_next if self._next.text in ("!", "not") else self._next
        return keyword.text in _RESTRICTIONS

    def _require_fitting_units(self, keyword: Symbol, pattern: Pattern, other: Pattern) -> None:
        inner, outer = (pattern, other) if keyword.text == "within" else (other, pattern)
        if syntax.is_documents(inner):
            advice = "" if syntax.is_documents(outer) else ": swap the two sides"
            raise QueryError(
                f"a document cannot lie within another match{advice}", keyword.position
            )

    def _require_tokens(self, pattern: Pattern, first: Symbol) -> None:
        if not _can_have_tokens(pattern):
            problem = "this matches no token; a whole sentence is <s/>, and a document <doc/>"
            raise QueryError(problem, first.position)

    def _alternatives(self) -> Pattern:
        first = self._next
        options = [self._sequence()]
        while self._take("|"):
            options.append(self._sequence())
        if len(options) == 1:
            return options[0]
        if any(map(syntax.is_documents, options)):
            problem = 'join documents inside one tag, as in <doc source="a" | source="b"/>'
            raise QueryError(problem, first.position)
        return syntax.Alternatives(tuple(options))

    def _sequence(self) -> Pattern:
        starts, parts = [self._next], [self._repeated()]
        while self._next.kind in ("string", "number") or self._next.text in ("[", "(", "<", "</"):
            starts.append(self._next)
            parts.append(self._repeated())
        if len(parts) == 1:
            return parts[0]
        for place, (part, start) in enumerate(zip(parts, starts, strict=True)):
            _require_joinable(part, start)
            if isinstance(part, syntax.Edge):
                beyond = parts[:place] if part.opens else parts[place + 1 :]
                if any(map(syntax.shortest, beyond)):
                    problem = "a hit never crosses a sentence, so no token can stand beyond this"
                    raise QueryError(problem, start.position)
        return syntax.Sequence(tuple(parts))

    def _repeated(self) -> Pattern:
        first = self._next
        pattern = self._element()
        if self._next.text in _REPEATS:
            least, most = _REPEATS[self._advance().text]
        elif self._next.text == "{":
            least, most = self._range()
        else:
            return pattern
        _require_joinable(pattern, first)
        return syntax.Repeat(pattern, least, most)

    def _range(self) -> tuple[int, int | None]:
        opening = self._advance()
        least = most = self._number()
        if self._take(","):
            most = self._number()
        elif least is None:
            raise self._expected("a number")
        self._require("}")
        if most is not None and (least or 0) > most:
            raise QueryError("the smaller number comes first", opening.position)
        return least or 0, most

    def _number(self) -> int | None:
        if self._next.kind != "number":
            return None
        if len(self._next.text) > 9 or int(self._next.text) > MOST_REPEATS:
            raise self._error(f"a part may be repeated up to {MOST_REPEATS:,} times")
        return int(self._advance().text)

    def _element(self) -> Pattern:
        if self._next.kind == "string":
            return syntax.OneToken(self._value("word", literal=False))
        if self._after_next.text == ":":
            raise self._error("labels such as `1:`, and parallel corpora, are not supported")
        if self._take("["):
            condition = None if self._next.text == "]" else self._condition(of_document=False)
            self._require("]")
            return syntax.OneToken(condition)
        if self._next.text in ("<", "</"):
            return self._structure()
        if self._take("("):
            pattern = self._query()
            self._require(")")
            return pattern
        raise self._expected('a token, such as [lemma="kuća"] or "kuće"')

    def _structure(self) -> Pattern:
        opens = self._advance().text == "<"
        if self._next.kind != "name":
            raise self._expected("`s` or `doc`")
        if self._next.text not in ("s", "doc"):
            raise self._error(f"the structure `{self._next.text}` is not supported: use s or doc")
        of_document = self._advance().text == "doc"
        condition = None
        if opens and self._next.text not in (">", "/>") and self._next.kind != "end":
            if not of_document:
                raise self._error("a sentence has no fields: expected `>` or `/>`")
            condition = self._condition(of_document=True)
        if opens and self._take("/>"):
            return syntax.WholeDocument(condition) if of_document else syntax.WholeSentence()
        self._require(">")
        return syntax.Edge("doc" if of_document else "s", opens, condition)

    # Conditions

    def _condition(self, of_document: bool) -> Condition:
        options = [self._conjunction(of_document)]
        while self._take("|"):
            options.append(self._conjunction(of_document))
        return options[0] if len(options) == 1 else syntax.Or(tuple(options))

    def _conjunction(self, of_document: bool) -> Condition:
        tests = [self._test(of_document)]
        # A document's fields may stand side by side, as in XML.
        while self._take("&") or (of_document and self._next.kind == "name"):
            tests.append(self._test(of_document))
        return tests[0] if len(tests) == 1 else syntax.And(tuple(tests))

    def _test(self, of_document: bool) -> Condition:
        self._go_deeper()
        condition: Condition
        if self._take("!"):
            condition = syntax.Not(self._test(of_document))
        elif self._take("("):
            condition = self._condition(of_document)
            self._require(")")
        else:
            condition = self._comparison(of_document)
        self._depth -= 1
        return condition

    def _comparison(self, of_document: bool) -> Condition:
        if self._next.kind != "name" or self._after_next.text == "(":
            raise self._expected("a field" if of_document else "an attribute, such as `lemma`")
        attribute, heads = (self._next.text, 0) if of_document else self._token_attribute()
        self._advance()
        if self._next.text not in ("=", "!=", "==", "!=="):
            raise self._expected("`=`, `!=`, `==` or `!==`")
        sign = self._advance().text
        condition: Condition = self._value(attribute, literal=sign.endswith("=="))
        if sign.startswith("!"):
            condition = syntax.Not(condition)
        for _ in range(heads):
            condition = syntax.OfHead(condition)
        return condition

    def _token_attribute(self) -> tuple[str, int]:
        """The attribute that comes next, and how many heads up it is read."""
        name, heads = self._next.text, 0
        while name.startswith(_HEAD) and heads < MOST_DEPTH:
            name, heads = name.removeprefix(_HEAD), heads + 1
        name = _OTHER_NAMES.get(name, name)
        if name not in syntax.TOKEN_ATTRIBUTES:
            raise self._error(
                f"the attribute `{name}` is not supported: tokens have "
                f"{', '.join(syntax.TOKEN_ATTRIBUTES)}, and their head's, as in head.lemma"
            )
        return name, heads

    def _value(self, attribute: str, literal: bool) -> syntax.Test:
        if self._next.kind != "string":
            raise self._expected("a value between double quotes")
        string = self._advance()
        value = string.text[1:-1]
        if literal:
            value = re.sub(r'\\(["\\])', r"\1", value)
        else:
            require_valid(value, string.position)
        return syntax.Test(attribute, value, literal, string.position)

    # Moving through the symbols

    @property
    def _next(self) -> Symbol:
        return self._symbols[self._place]

    @property
    def _after_next(self) -> Symbol:
        return self._symbols[min(self._place + 1, len(self._symbols) - 1)]

    def _advance(self) -> Symbol:
        self._place += 1
        return self._symbols[self._place - 1]

    def _take(self, text: str) -> bool:
        if self._next.text != text:
            return False
        self._advance()
        return True

    def _require(self, text: str) -> None:
        if not self._take(text):
            raise self._expected(f"`{text}`")

    def _error(self, problem: str) -> QueryError:
        return QueryError(problem, self._next.position)

    def _expected(self, wanted: str) -> QueryError:
        if self._next.text in _UNSUPPORTED:
            return self._error(_UNSUPPORTED[self._next.text])
        if self._next.kind == "stray":
            return self._error(why_stray(self._next.text))
        if self._next.kind == "end":
            return self._error(f"the query ends too early: expected {wanted}")
        return self._error(f"expected {wanted}")

    def _go_deeper(self) -> None:
        self._depth += 1
        if self._depth > MOST_DEPTH:
            raise self._error(f"a query may be nested up to {MOST_DEPTH} levels deep")


def _require_joinable(pattern: Pattern, first: Symbol) -> None:
    if syntax.is_documents(pattern):
        raise QueryError(_WHOLE_DOCUMENT, first.position)


def _can_have_tokens(pattern: Pattern) -> bool:
    match pattern:
        case syntax.Edge():
            return False
        case syntax.Sequence(parts) | syntax.Alternatives(parts):
            return any(map(_can_have_tokens, parts))
        case syntax.Repeat(repeated, _, most):
            return most != 0 and _can_have_tokens(repeated)
    return True
