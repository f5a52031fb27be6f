"""Text and formulas on a figure. Users' text stays text, and any formula can be drawn."""

import textwrap
from functools import lru_cache

from matplotlib.mathtext import MathTextParser

from boundlab.evidence import Formula

_LONGEST_LATEX = 90
_LONGEST_TEXT = 48
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def plain(text: str, width: int = 70) -> str:
    return textwrap.fill(text, width).replace("$", r"\$")


@lru_cache(maxsize=512)
def typeset(formula: Formula, otherwise: str = "") -> str:
    """The formula if matplotlib can set it in a label, else its text; ``otherwise`` if too long."""
    if len(formula.latex) <= _LONGEST_LATEX:
        try:
            MathTextParser("path").parse(f"${formula.latex}$")
        except ValueError:  # it knows no Piecewise or Matrix
            pass
        else:
            return f"${formula.latex}$"
    return plain(formula.text) if len(formula.text) <= _LONGEST_TEXT else otherwise


def tick(value: float, position: float = 0) -> str:
    """A tick on a log axis, in plain text: typesetting each would double the time to draw."""
    if 1e-3 <= value < 1e5:
        return f"{value:g}"
    mantissa, exponent = f"{value:e}".split("e")
    factor = "" if float(mantissa) == 1 else f"{float(mantissa):g}×"
    return f"{factor}10{str(int(exponent)).translate(_SUPERSCRIPTS)}"
