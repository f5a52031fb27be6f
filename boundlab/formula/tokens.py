"""Cut text into the tokens of the grammar, which are the same for plain text and LaTeX."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from boundlab.errors import InputError
from boundlab.formula import names
from boundlab.formula.operations import FUNCTIONS
from boundlab.formula.source import JOINT, Source


@dataclass(frozen=True)
class Token:
    """``gap`` is what came before: nothing, a space, or a line break or wide space as ``\\n``."""

    type: str
    value: str
    source: Source
    place: int
    gap: str = ""

    def error(self, cause: str) -> InputError:
        return self.source.error(self.place, cause)

    def becomes(self, type: str, value: str) -> "Token":
        return replace(self, type=type, value=value)


# For each type of token, its values, and the other ways to type each.
_SPELLINGS = {
    "RELATION": {
        "<=": r"\le \leq \leqslant \leqq", ">=": r"\ge \geq \geqslant \geqq", "<": r"\lt ~<~",
        ">": r"\gt ~>~", "=": "==", "!=": r"\ne \neq \not=", "<~": r"\lesssim", ">~": r"\gtrsim",
        r"\asymp": "", "in": r"\in",
    },
    "FOR": {"for": r"forall \forall if when whenever where"},
    "AND": {"and": r"\land && & ;"},
    "OR": {"or": r"\lor"},
    "COMMA": {",": ""},
    "LATTICE": {r"\wedge": "", r"\vee": ""},
    "SIGN": {"+": "", "-": ""},
    "TIMES": {"*": r"\cdot \times \ast"},
    "SLASH": {"/": r"\div"},
    "POWER": {"^": "**"},
    "BANG": {"!": ""},
    "INFINITY": {"oo": r"\infty inf infinity"},
    "STACK": {r"\frac": r"\tfrac \dfrac \cfrac \nicefrac \sfrac", r"\binom": r"\tbinom \dbinom"},
    "OVER": {r"\over": "", r"\choose": ""},
    "ROOT": {r"\sqrt": ""},
    "OPEN": {"(": "", "[": r"\lbrack", "{": "", r"\{": r"\lbrace"},
    "FENCE": {r"\lvert": "", r"\lfloor": "", r"\lceil": ""},
    "CLOSE": {
        ")": "", "]": r"\rbrack", "}": "", r"\}": r"\rbrace", r"\rvert": "", r"\rfloor": "",
        r"\rceil": "",
    },
    "BAR": {"|": r"\vert \mid"},
}  # fmt: skip
_TOKENS = {
    **{name: ("FUNCTION", name) for name in FUNCTIONS},
    **{"\\" + name: ("FUNCTION", name) for name in FUNCTIONS},
    **{"\\" + name: ("NAME", name) for name in names.GREEK},
    **{"\\" + variant: ("NAME", name) for variant, name in names.VARIANTS.items()},
    **{"\\" + c: ("ACCENT", mark) for mark, commands in names.ACCENTS.items() for c in commands},
    **{
        spelling: (kind, value)
        for kind, values in _SPELLINGS.items()
        for value, others in values.items()
        for spelling in (value, *others.split())
    },
    r"\surd": ("FUNCTION", "sqrt"),
    "'": ("MARK", "prime"),
    "\N{COMBINING CIRCUMFLEX ACCENT}": ("MARK", "hat"),
    "\N{COMBINING TILDE}": ("MARK", "tilde"),
    "\N{COMBINING MACRON}": ("MARK", "bar"),
    "\N{COMBINING OVERLINE}": ("MARK", "bar"),
}
_REFUSALS = {
    r"\| \Vert \lVert \rVert": "norms are not supported, as variables are numbers; write |x|",
    r"\mathbf \boldsymbol \bm \vec \top \langle": "vectors are not supported; name each number",
    r"\sum \prod \int \sup \inf \lim": "sums, products, integrals and limits are not supported",
    r"\approx \sim \simeq \ll \gg << >> ~": "this relation has no exact meaning; use <= or <~",
    r"=> =< -> \to \implies \Rightarrow \iff": "write <= or >=, and give assumptions as conditions",
    r"\pm \mp ±": "check each sign by itself",
    "!!": "the double factorial is not supported",
}
_REASONS = {word: reason for words, reason in _REFUSALS.items() for word in words.split()}

_END = r"(?![A-Za-z])"
_SIZE = r"\\(?:left|right|[bB]igg?[lr]?)" + _END
_FONT = r"\\(?:math(?:rm|it|sf)|text(?:rm|it|sf|normal)?|mbox|operatorname\*?)"
_BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_RAISED = r"(?:\*|\\(?:ast|star|prime)" + f"{_END}{JOINT}?)"
_PATTERNS = {
    "wide": rf"\\\\(?:\[\d+\w\w\])? | \\q?quad{_END} | &(?!&)",
    "space": rf"""\s+ | {JOINT} | \$ | ~(?![<>]~) | \\[][(),;:!\s]
        | \\(?:begin|end)\{{(?:equation|align|aligned|gather|split|multline|eqnarray)\*?\}}
        | \\(?:label|tag|hspace)\*?{_BRACED}
        | \\(?:displaystyle|textstyle|nonumber|notag|limits|nolimits|mathop){_END}""",
    "sized": rf"(?P<size>{_SIZE})\s*(?P<bar>\||\\vert{_END})?",
    "labelled": rf"\\(?:stackrel|overset){_BRACED}\s*\{{(?P<relation>[^{{}}]+)\}}",
    "phrase": rf"for\s+(?:all|any|every|each){_END}",
    "upright": rf"(?:{_FONT}\s*\{{|\{{\\rm{_END})(?P<words>[A-Za-z0-9\s]*)\}}",
    "raised": rf"\^\s*(?:{_RAISED}|\{{\s*(?:{_RAISED}\s*)+\}})",
    "subscript": rf"""\s*_\s*(?P<index>
        (?:{_FONT})?{_BRACED} | \\[A-Za-z]+ | [A-Za-z0-9]+ | [-+*] )""",
    "number": r"(?:\d+(?:\{,\}\d{3})*(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?",
    "word": r"[A-Za-z][A-Za-z0-9]*",
    "symbol": r"\\(?:not=|[A-Za-z]+|.) | [<>=!]= | ~?[<>]~ | [<=]< | [->=]> | \*\* | && | !! | .",
}
_SCANNER = re.compile(
    "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()),
    re.VERBOSE | re.ASCII | re.DOTALL,
)


def scan(source: Source) -> list[Token]:
    """The tokens of a text. A run of letters is a ``WORD`` until its neighbours are known."""
    tokens = list(_Scanner(source))
    if tokens and tokens[-1].value in (".", ",", "and"):  # the punctuation of the sentence
        tokens.pop()
    for token in tokens:
        if token.type == "UNKNOWN":
            kind = "command" if token.value[1:].isalpha() else "character"
            shown = token.value if token.value.isprintable() else ascii(token.value)
            raise token.error(_REASONS.get(token.value, f"unknown {kind} {shown}"))
    return tokens


class _Scanner:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.text, self.places = source.spelled_out()
        self.position = 0

    def __iter__(self) -> Iterator[Token]:
        gap = ""
        while match := _SCANNER.match(self.text, self.position):
            self.position = match.end()
            if width := self._width(match):
                gap = "\n" if "\n" in (gap, width) else " " if width != JOINT else gap
            else:
                for kind, value in self._read(match):
                    yield Token(kind, value, self.source, self.places[match.start()], gap)
                    gap = ""

    def _width(self, match: re.Match[str]) -> str:
        """The kind of gap that a match leaves, or nothing if it is a token."""
        if not self.source.is_latex:
            if match[0] in ("&", "~"):  # spacing only in LaTeX
                return ""
            if match["space"] and "\n" in match[0]:
                return "\n"
        if match["wide"]:
            return "\n"
        return JOINT if match[0] == JOINT else " " if match["space"] else ""

    def _read(self, match: re.Match[str]) -> Iterator[tuple[str, str]]:
        match match.lastgroup:
            case "sized" if match["bar"]:
                side = "left" in match["size"] or match["size"].endswith("l")
                plain = match["size"].endswith("g")
                yield _TOKENS["|" if plain else r"\lvert" if side else r"\rvert"]
            case "labelled":
                yield self._word(match["relation"].strip(), "UNKNOWN")
            case "phrase":
                yield _TOKENS["for"]
            case "upright":
                for word in re.sub(r"for\s+(all|any|every|each)", "for", match["words"]).split():
                    yield self._word(word, "NAME" if word[0].isalpha() else "UNKNOWN")
            case "raised":
                for mark in re.findall(_RAISED, match[0]):
                    yield "MARK", "prime" if "prime" in mark else "star"
            case "subscript":
                yield "MARK", self._subscript(match)
            case "number":
                yield "NUMBER", match[0].replace("{,}", "")
            case "word":
                yield self._word(self._letters(match), "WORD")
            case "symbol" | "wide" | "space":
                yield self._word(match[0], "UNKNOWN")

    def _word(self, word: str, otherwise: str) -> tuple[str, str]:
        rest = self.text[self.position :]
        if word in ("Phi", r"\Phi"):  # the normal CDF if it is applied, and otherwise a variable
            applied = re.match(rf"[\s{JOINT}]*(\\[,!])?(\^\{{?-1\}}?)?({_SIZE})?\s*\{{?\(", rest)
            return "FUNCTION" if applied else "NAME", "Phi"
        if word.isalpha() and rest.startswith("_") and word != "log":  # as in min_gap
            return otherwise, word
        return _TOKENS.get(word, (otherwise, word))

    def _letters(self, match: re.Match[str]) -> str:
        """A word. In LaTeX a digit is no part of it."""
        word = match[0]
        if self.source.is_latex and word not in FUNCTIONS:
            word = re.split(r"\d", word)[0]
        self.position = match.start() + len(word)
        return word

    def _subscript(self, match: re.Match[str]) -> str:
        index, place = match["index"], self.places[match.start()]
        if self.source.is_latex and index.isalnum() and len(index) > 1:
            # TeX lowers one character: c_1n and x_iy_i are products, but x_ij may be a slip.
            product = len(index) == 2 and self.text.startswith(("_", "^"), match.end())
            if index[1].isdigit() or not (index[0].isdigit() or product):
                raise self.source.error(place, f"ambiguous subscript; write _{{{index}}}")
            index, self.position = index[0], match.start("index") + 1
        mark = names.subscript(index)
        if not re.fullmatch(r"[A-Za-z0-9]+(_[A-Za-z0-9]+)*", mark):
            raise self.source.error(place, "a subscript may hold letters, digits, commas, + and -")
        return mark
