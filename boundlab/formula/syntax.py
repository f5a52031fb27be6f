"""From text to syntax trees: settle what depends on a token's neighbours, then run the grammar."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeAlias

import lark

from boundlab.formula import limits, names
from boundlab.formula.source import Source
from boundlab.formula.tokens import Token, scan
from boundlab.formula.words import split_words

Node: TypeAlias = "Branch | Token"

PARTNERS = {
    "(": ")", "[": "]", "{": "}", r"\{": r"\}",
    r"\lvert": r"\rvert", r"\lfloor": r"\rfloor", r"\lceil": r"\rceil",
}  # fmt: skip
_ARGUMENTS = {"STACK": 2, "ROOT": 1}
_ENDS_AN_ARGUMENT = {"SIGN", "TIMES", "FUNCTION", "RELATION", "CLOSE", "COMMA", "AND", "FOR"}
_ENDS_A_VALUE = ("NUMBER", "NAME", "MARK", "BANG", "CLOSE")


@dataclass(frozen=True)
class Branch:
    """A rule of the grammar, named by ``type``, with what it matched."""

    type: str
    children: tuple[Node, ...]
    depth: int

    def error(self, cause: str) -> Exception:
        return first_token(self).error(cause)


def parts(node: Node) -> tuple[Any, ...]:
    return node.children if isinstance(node, Branch) else ()


def first_token(node: Node) -> Token:
    return first_token(node.children[0]) if isinstance(node, Branch) else node


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in parts(node):
        yield from walk(child)


def bracket(node: Node) -> str:
    """The bracket that opens a group, and nothing for any other node."""
    return first_token(node).value if node.type == "group" else ""


def unbraced(node: Node) -> Node:
    """A node without the braces around it, which LaTeX does not show."""
    return unbraced(parts(node)[1]) if bracket(node) == "{" else node


def read(sources: list[Source]) -> list[Node]:
    """The syntax trees of the texts of one problem."""
    for source in sources:
        limits.check_length(source)
    texts = split_words([scan(source) for source in sources])
    return [_parse(source, tokens) for source, tokens in zip(sources, texts, strict=True)]


def _parse(source: Source, tokens: list[Token]) -> Node:
    if not tokens:
        raise source.error(0, "expected a formula")
    tokens = _pair_brackets(_order_scripts(_bracket_arguments(_drop_commas(tokens))))
    parser = _grammar().parse_interactive()
    for token in tokens:
        try:
            parser.feed_token(lark.Token(token.type, token))
        except lark.UnexpectedToken:
            raise token.error(f"unexpected {_describe(token)}") from None
    try:
        return _unwrapped(parser.feed_token(lark.Token("$END", "")))
    except lark.UnexpectedToken:
        end = len(source.text.rstrip())
        raise source.error(end, f"expected more after {_describe(tokens[-1])}") from None


def _unwrapped(matched: Any) -> Node:
    """Each of lark's tokens carries one of ours as its value."""
    node: Node = matched.value if isinstance(matched, lark.Token) else matched
    return node


def _describe(token: Token) -> str:
    return "a subscript or mark" if token.type == "MARK" else f"'{token.value}'"


class _Tokens(lark.lexer.Lexer):
    """Stands in for lark's own lexer: the parser is fed its tokens."""

    def __init__(self, settings: object) -> None: ...

    def lex(self, *state: object) -> Iterator[lark.Token]:
        yield from ()


class _Branches(lark.Transformer[lark.Token, Node]):
    """Builds the tree as the parser goes, joining each name and its marks into one token."""

    def __default__(self, rule: str, matched: list[Any], meta: object) -> Any:
        if rule.startswith("_"):  # lark's own rules for repetition
            return lark.Tree(rule, matched)
        children = tuple(map(_unwrapped, matched))
        if rule in ("marked", "accented"):
            name, mark = children if rule == "marked" else children[::-1]
            if isinstance(name := unbraced(name), Token) and name.type == "NAME":
                start = first_token(children[0])
                return start.becomes("NAME", names.marked(name.value, first_token(mark).value))
        depth = 1 + max(child.depth if isinstance(child, Branch) else 0 for child in children)
        limits.check_depth(depth, first_token(children[0]))
        return Branch(str(rule), children, depth)


@cache
def _grammar() -> lark.Lark:
    return lark.Lark.open(
        "grammar.lark", rel_to=__file__, parser="lalr", lexer=_Tokens, transformer=_Branches()
    )


def _drop_commas(tokens: list[Token]) -> list[Token]:
    """Drop the comma in ``, and`` and in ``, for all``."""
    following = [token.type for token in tokens[1:]] + [""]
    pairs = zip(tokens, following, strict=True)
    return [t for t, after in pairs if not (t.type == "COMMA" and after in ("AND", "FOR"))]


def _bracket_arguments(tokens: list[Token]) -> list[Token]:
    r"""Add the brackets that ``\frac12``, ``\sqrt n`` and ``\sin 2x`` leave out."""
    tokens = list(tokens)
    for at, token in enumerate(tokens):  # the list grows, but only ahead of the loop
        start = at + 1
        if token.type == "ROOT" and _values(tokens, start, 1) == ["["]:
            tokens[start] = tokens[start].becomes("INDEX", "[")
            start = _end_of_group(tokens, start)
        for _ in range(_ARGUMENTS.get(token.type, 0)):
            if _types(tokens, start, 1) == ["NUMBER"] and len(tokens[start].value) > 1:
                tokens[start : start + 1] = _split_digits(tokens[start], token)
            if _types(tokens, start, 1) in (["NUMBER"], ["NAME"]):
                _enclose(tokens, start, start + 1)
            start = _end_of_group(tokens, start)
        multiple = _types(tokens, at, 3) == ["FUNCTION", "NUMBER", "NAME"]
        if multiple and token.value != "sqrt" and not tokens[at + 2].gap:
            end = at + 3
            while _types(tokens, end, 1) == ["MARK"]:
                end += 1
            if set(_types(tokens, end, 1)) <= _ENDS_AN_ARGUMENT:
                _enclose(tokens, at + 1, end)
    return tokens


def _split_digits(number: Token, command: Token) -> list[Token]:
    if command.type == "ROOT" or not number.value.isdigit() or len(number.value) > 2:
        raise number.error(f"LaTeX takes only one digit here; write {{{number.value}}}")
    return [replace(number, value=digit, gap="") for digit in number.value]


def _types(tokens: list[Token], start: int, count: int) -> list[str]:
    return [token.type for token in tokens[start : start + count]]


def _values(tokens: list[Token], start: int, count: int) -> list[str]:
    return [token.value for token in tokens[start : start + count]]


def _enclose(tokens: list[Token], start: int, end: int) -> None:
    tokens.insert(end, tokens[end - 1].becomes("CLOSE", "}"))
    tokens.insert(start, tokens[start].becomes("OPEN", "{"))


def _end_of_group(tokens: list[Token], start: int) -> int:
    """The index after the token at ``start``, or after its partner if it opens a bracket."""
    depth = 0
    for at in range(start, len(tokens)):
        depth += (tokens[at].value in PARTNERS) - (tokens[at].type == "CLOSE")
        if depth <= 0:
            return at + 1
    return len(tokens)


def _order_scripts(tokens: list[Token]) -> list[Token]:
    """Turn ``x^2_n`` into ``x_n^2``. In plain text, ``x^k_n`` has the exponent ``k_n``."""
    tokens = list(tokens)
    for at, token in enumerate(tokens[:-1]):
        exponent = tokens[at + 1]
        scripted = exponent.type == "NUMBER" or exponent.value == "{" or token.source.is_latex
        if token.type == "POWER" and scripted:
            end = _end_of_group(tokens, at + 1)
            if _types(tokens, end, 1) == ["MARK"]:
                tokens.insert(at, tokens.pop(end))
    return tokens


def _pair_brackets(tokens: list[Token]) -> list[Token]:
    """Check that brackets close, and tell each ``|`` whether it opens or closes."""
    paired: list[Token] = []
    unclosed: list[Token] = []
    for at, token in enumerate(tokens):
        if token.type == "BAR":
            after_value = bool(paired) and paired[-1].type in _ENDS_A_VALUE
            closes = after_value and _values(unclosed[-1:], 0, 1) == [r"\lvert"]
            signed = _types(tokens, at + 1, 1) == ["SIGN"]
            if after_value and signed and not closes and "BAR" in _types(tokens, 0, at):
                raise token.error("these bars can be paired in two ways; write abs(...)")
            token = token.becomes(*(("CLOSE", r"\rvert") if closes else ("FENCE", r"\lvert")))
        if token.value in PARTNERS:
            unclosed.append(token)
        elif token.type == "CLOSE":
            if not unclosed:
                raise token.error("this bracket closes nothing")
            opening = unclosed.pop()
            half_open = opening.value + token.value in ("(]", "[)")
            if PARTNERS[opening.value] != token.value and not half_open:
                raise token.error(f"this bracket does not match column {opening.place + 1}")
        paired.append(token)
    if unclosed:
        raise unclosed[-1].error("this bracket is never closed")
    return paired
