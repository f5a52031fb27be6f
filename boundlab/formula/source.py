"""The text that a user typed: its Unicode spelled out in ASCII, and errors that point into it."""

import itertools
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from boundlab.errors import InputError

# Ends a letter without being a space, so that the italic 𝑝𝑖 is a product and not pi.
JOINT = "\N{INVISIBLE TIMES}"

_SPELLINGS = {
    "-": "−–—‐‑‒",
    "*": "·⋅∙×∗•",
    "/": "÷∕⁄ᐟ",
    "|": "∣",
    "'": "′’",
    "''": "″",
    "<=": "≤⩽≦",
    ">=": "≥⩾≧",
    "!=": "≠",
    "<~": "≲",
    ">~": "≳",
    JOINT: JOINT + "\u200b\u200c\u200d\u2060\u2061\u2063\ufeff\u00ad",
}
_COMMANDS = {
    "≍": "asymp", "√": "surd", "∛": "cbrt", "∞": "infty", "∈": "in", "∀": "forall", "‖": "Vert",
    "∥": "Vert", "⌊": "lfloor", "⌋": "rfloor", "⌈": "lceil", "⌉": "rceil", "∧": "wedge",
    "∨": "vee", "⋆": "star", "ℓ": "ell", "ϑ": "vartheta", "ϱ": "varrho", "ς": "varsigma",
    "ϖ": "varpi", "λ": "lambda", "Λ": "Lambda", "∆": "Delta", "ˆ": "hat", "˜": "tilde",
    "¯": "bar", "≈": "approx", "∼": "sim", "≪": "ll", "≫": "gg", "∑": "sum", "∫": "int",
}  # fmt: skip
_CHARACTERS = {
    **{character: plain for plain, characters in _SPELLINGS.items() for character in characters},
    **{character: f"\\{command}{JOINT}" for character, command in _COMMANDS.items()},
}
_FONTS = {"BOLD": "mathbf", "SCRIPT": "mathcal", "DOUBLE-STRUCK": "mathbb", "FRAKTUR": "mathfrak"}
_SCRIPTS = {"<super>": "^", "<sub>": "_"}
_EXCERPT = 60


@dataclass(frozen=True)
class Source:
    """One piece of typed text. ``role`` is what messages call it."""

    text: str
    role: str

    @cached_property
    def is_latex(self) -> bool:
        return bool(re.search(r"[\\$]|[\^_]\s*\{", self.text))

    def spelled_out(self) -> tuple[str, list[int]]:
        """The text in ASCII and LaTeX, with the place in the original of each character."""
        pieces = []
        for script, group in itertools.groupby(enumerate(self.text), lambda c: _script(c[1])):
            run = [(place, _spell(character)) for place, character in group]
            if script:
                run = [(run[0][0], script + "{"), *run, (run[-1][0], "}")]
            pieces += run
        places = [place for place, piece in pieces for _ in piece]
        return "".join(piece for _, piece in pieces), [*places, len(self.text)]

    def error(self, place: int, cause: str) -> InputError:
        """An error that names a column and shows it under the text."""
        start = self.text.rfind("\n", 0, place) + 1
        line, column = self.text[start:].partition("\n")[0], place - start
        where = f"column {column + 1}"
        if "\n" in self.text.rstrip():
            where = f"line {len(self.text[:start].splitlines()) + 1}, {where}"
        first = max(0, column - _EXCERPT)
        shown = "".join(c if c.isprintable() else " " for c in line[first : column + _EXCERPT])
        indent = " " * sum(not unicodedata.combining(c) for c in line[first:column])
        return InputError(f"{cause} ({where} of {self.role})\n  {shown}\n  {indent}^")


def _script(character: str) -> str:
    """``^`` for a superscript, ``_`` for a subscript, and nothing for any other character."""
    if character == "ᐟ":
        return "^"
    return _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0], "")


def _spell(character: str) -> str:
    if character in _CHARACTERS:
        return _CHARACTERS[character]
    form, name = unicodedata.decomposition(character), unicodedata.name(character, "")
    if not form:
        greek = re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", name)
        if not greek:
            return character
        return f"\\{greek[2].lower() if greek[1] == 'SMALL' else greek[2].title()}{JOINT}"
    # One step at a time, since a full NFKD would merge the italic ϑ with θ.
    plain = "".join(_spell(chr(int(code, 16))) for code in form.split() if code[0] != "<")
    if form.startswith("<fraction>"):
        return "\\frac{" + plain.replace("/", "}{") + "}"
    if form.startswith("<font>") and character.isalpha():
        font = next((command for style, command in _FONTS.items() if style in name), None)
        return f"\\{font}{{{plain}}}" if font else JOINT + plain + JOINT
    return plain
