"""Refuse what two careful readers could take in two ways, since a misreading is a wrong verdict."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from boundlab.formula import names
from boundlab.formula.syntax import Node, bracket, first_token, parts, unbraced, walk
from boundlab.formula.tokens import Token

_UNCLEAR_END = "it is unclear where the {} ends; put it in parentheses"
_TWO_SHAPES = {
    "epsilon": (r"\\epsilon|[ϵ𝜖]", r"\\varepsilon|[ε𝜀]"),
    "phi": (r"\\phi|[ϕ𝜙]", r"\\varphi|[φ𝜑]"),
}


def refuse_ambiguity(trees: list[Node]) -> None:
    """Raise an error at the first ambiguous place in the texts of one problem."""
    nodes = [node for tree in trees for node in walk(tree)]
    variables = [node for node in nodes if isinstance(node, Token) and node.type == "NAME"]
    _check_lookalikes(variables)
    _check_special_names(variables)
    _check_applied_names(nodes, variables)
    for node in nodes:
        if node.type in _CHECKS:
            _CHECKS[node.type](node)


def _check_lookalikes(variables: list[Token]) -> None:
    """A condition on ``x1`` would silently say nothing about ``x_1``."""
    spellings: dict[str, str] = {}
    for name in variables:
        outline = name.value.replace("_", "").replace("epsilon", "eps")
        if (other := spellings.setdefault(outline, name.value)) != name.value:
            raise name.error(f"{other} and {name.value} are too alike; use one, or rename one")
    for name in {(name.value, name.source): name for name in variables}.values():
        shapes = _TWO_SHAPES.get(names.base_of(name.value))
        if shapes and all(re.search(shape, name.source.text) for shape in shapes):
            raise name.error(f"both shapes of {name.value} are used; use one, or rename one")


def _check_special_names(variables: list[Token]) -> None:
    spelled = {name.value for name in variables}
    for name in variables:
        base, *marks = name.value.split("_")
        if "bb" in marks and base not in "RZN":
            raise name.error("expectations and probabilities cannot be typed; name each number")
        if marks == ["plus"] and base in spelled:
            raise name.error(f"this may be a positive part; write max({base}, 0), or rename it")


def _check_applied_names(nodes: list[Node], variables: list[Token]) -> None:
    """``n(1-p)`` is a product only if ``n`` is a letter that is plainly a variable elsewhere."""
    applied = [name for node in nodes if node.type == "factors" for name in _applied_names(node)]
    elsewhere = Counter(n.value for n in variables) - Counter(n.value for n in applied)
    for name in applied:
        base = names.base_of(name.value)
        letter = base in names.LOWER_GREEK or (len(base) == 1 and base not in "Oo")
        if not (letter and (name.value in elsewhere or name.value in ("e", "pi"))):
            hint = ", or <~ for an order bound" if base in ("O", "o", "Omega", "Theta") else ""
            raise name.error(f"unknown function {name.value}; write `*` for a product{hint}")


def _applied_names(factors: Node) -> Iterator[Token]:
    for left, right in pairwise(parts(factors)):
        if left.type == "power":  # as in f^2(x) and e^f(x)
            base, _, exponent = parts(left)
            left = base if _text(base) in ("f", "g", "h", "Phi") else exponent
        while right.type in ("power", "factorial", "marked"):
            right = parts(right)[0]
        if left.type == "NAME" and bracket(unbraced(right)) in ("(", "[", r"\{"):
            yield left


def _check_factors(factors: Node) -> None:
    for left, right in pairwise(parts(factors)):
        if cause := _against_product(left, right):
            raise right.error(cause)


def _against_product(left: Node, right: Node) -> str | None:
    """Why two things side by side may not be a product."""
    start = first_token(right)
    if start.gap == "\n":
        return "expected an operator or a comma before this line break or wide space"
    if start.type == "NUMBER" and (right.type != "power" or left.type == "NUMBER"):
        return "a number after a factor is ambiguous; write * for a product or ^ for a power"
    if _text(left) in ("0", "1"):  # as in x > 0 y > 0
        return "expected an operator or a comma"
    if _text(left).startswith(("Sigma_", "Pi_")):
        return "this may be a sum or product over an index, which is not supported; write *"
    if start.gap and bracket(right) == "(" and _text(parts(right)[1]).replace(".", "").isdigit():
        return "this may be an equation's number; remove it, or write * for a product"
    if left.type == "NUMBER" and right.type == "stack" and all(map(_is_number, parts(right)[1:])):
        return "a mixed number is ambiguous; write + or *"
    if not start.gap and start.source.text[start.place] == "ˆ":
        return "this may be a power or a hat; write ^ or \\hat"
    if word := _stray_word(left, right):
        return f"unknown function or word {word}; write `*` for a product"
    if _argument_runs_on(left, start):
        return _UNCLEAR_END.format("argument")
    if _exponent_runs_on(left, right):
        return _UNCLEAR_END.format("exponent")
    return None


def _stray_word(left: Node, right: Node) -> str:
    """A long name beside another factor, as in ``lg n``. ``2 risk`` and LaTeX's are products."""
    closes_product = left.type == "NUMBER" or first_token(right).source.is_latex
    suspects = [left] if closes_product else [left, right]
    words = (_text(node) for node in suspects if node.type == "NAME")
    return next((word for word in words if not names.is_letter(word)), "")


def _argument_runs_on(left: Node, following: Token) -> bool:
    """Another function ends an argument, unless it may be under a root sign that lost its bar."""
    under_root = first_token(left).value == "sqrt" and following.value != "sqrt"
    return _ends_in_bare_call(left) and (following.type != "FUNCTION" or under_root)


def _exponent_runs_on(left: Node, right: Node) -> bool:
    """As in ``2^-x y`` and ``e^2x``, but not ``x^2y``."""
    if left.type != "power":
        return False
    base, _, exponent = parts(left)
    exponential = (base.type == "NUMBER" or _text(base) == "e") and isinstance(exponent, Token)
    return exponent.type == "signed" or (exponential and right.type == "NAME" and not _gap(right))


def _check_product(product: Node) -> None:
    children = parts(product)
    for left, operator, right in zip(children[::2], children[1::2], children[2::2], strict=False):
        if operator.type == "SLASH":
            _check_quotient(_unsigned(left), operator, _unsigned(right))
        elif right.type == "signed" and not operator.gap:
            typed = operator.source.text[operator.place]
            if typed == "∗" or (typed == "*" and _gap(right)):  # as in w* - w
                raise operator.error("this may be a starred name; write w^*, or w*(-x)")


def _check_quotient(top: Node, slash: Token, bottom: Node) -> None:
    if bottom.type == "factors":
        raise slash.error("a/bc is ambiguous; write a/(b*c) or (a/b)*c")
    last = parts(top)[-1] if top.type == "factors" else top
    if last.type not in ("power", "bare_call"):
        return
    operand = parts(last)[-1]
    if last.type == "power" and (operand.type == "signed" or _text(operand) == "1"):  # n^-2/3
        raise slash.error(_UNCLEAR_END.format("exponent"))
    constant = _text(operand) == "1" or (operand.type == "NUMBER" and not _is_number(bottom))
    if last.type == "bare_call" and constant:  # log 2/delta
        raise slash.error(_UNCLEAR_END.format("argument"))


def _check_power(power: Node) -> None:
    base, caret, exponent = parts(power)
    if caret.source.is_latex and exponent.type == "NUMBER" and len(exponent.value) > 1:
        raise exponent.error(f"LaTeX raises only one digit; write ^{{{exponent.value}}}")
    if _is_index(exponent):
        raise exponent.error("a superscript in parentheses may be an index; use a subscript")
    if base.type == "call" and caret.source.is_latex:
        function, argument = first_token(base).value, parts(base)[1]
        hidden = not bracket(unbraced(argument)) and function not in ("abs", "floor", "ceil")
        variable = any(node.type == "NAME" for node in walk(exponent))
        if hidden or (function in ("log", "ln") and variable and bracket(argument) != "{"):
            raise caret.error("it is unclear what is raised; write (log x)^k or log(x^k)")


def _check_head(head: Node) -> None:
    for caret, exponent in pairwise(parts(head)):
        inverse = exponent.type == "SIGN" or _text(_unsigned(unbraced(exponent))) == "1"
        if caret.type == "POWER" and (inverse or _is_index(exponent)):
            raise caret.error(
                "this may be an inverse or an iterate; write asin(x), 1/sin(x) or log(log(x))"
            )


def _check_fenced(fenced: Node) -> None:
    opening, inside, _ = parts(fenced)
    if inside.type == "fenced" and opening.source.text.startswith("||", opening.place):
        raise opening.error("norms are not supported, as variables are numbers; write |x|")


def _check_factorial(factorial: Node) -> None:
    if parts(factorial)[0].type == "factorial":
        raise parts(factorial)[1].error("the double factorial is not supported")


def _check_listing(listing: Node) -> None:
    items = parts(listing)[::2]
    pair = len(items) == 2 and items[0].type != "chain"  # as in [0,100]
    for left, right in pairwise(items):
        thousands = re.fullmatch(r"\d{3}", _text(right)) and not _gap(right)
        if thousands and _text(list(walk(left))[-1]).isdigit() and not pair:
            raise right.error("write a number without commas, and a list with spaces")


def _check_chain(chain: Node) -> None:
    """Two relations on separate lines must not be joined by the second one's minus sign."""
    for side, relation in zip(parts(chain)[2::2], parts(chain)[3::2], strict=False):
        for sign in parts(side)[1::2] if side.type == "sum" else ():
            if sign.gap == "\n" and sign.value == "-" and relation.gap != "\n":
                raise sign.error("this may start a new relation; join the lines, or write 'and'")


def _check_stack(stack: Node) -> None:
    _, top, bottom = map(unbraced, parts(stack))
    if bottom.type == "factors" and first_token(top).value == _text(parts(bottom)[0]) == "d":
        raise stack.error("this may be a derivative, which is not supported")


def _check_number(number: Node) -> None:
    if first_token(number).source.is_latex and re.fullmatch(r"[2-9]e[-+]1", _text(number)):
        raise number.error("this is ambiguous; write a decimal, or put spaces around the sign")


def _text(node: Node) -> str:
    return node.value if isinstance(node, Token) else ""


def _gap(node: Node) -> str:
    return first_token(node).gap


def _unsigned(node: Node) -> Node:
    return _unsigned(parts(node)[1]) if node.type == "signed" else node


def _is_number(node: Node) -> bool:
    return unbraced(node).type == "NUMBER"


def _is_index(exponent: Node) -> bool:
    """Whether a superscript looks like that of ``x^{(t)}``."""
    shown = unbraced(exponent)
    return shown is not exponent and bracket(shown) == "(" and isinstance(parts(shown)[1], Token)


def _ends_in_bare_call(node: Node) -> bool:
    if node.type in ("power", "signed"):
        return _ends_in_bare_call(parts(node)[-1])
    return node.type == "bare_call"


_CHECKS = {
    "factors": _check_factors,
    "product": _check_product,
    "power": _check_power,
    "head": _check_head,
    "fenced": _check_fenced,
    "factorial": _check_factorial,
    "listing": _check_listing,
    "chain": _check_chain,
    "stack": _check_stack,
    "NUMBER": _check_number,
}
