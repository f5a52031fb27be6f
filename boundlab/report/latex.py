"""A claim as a LaTeX theorem environment. It needs only amsmath, amssymb and amsthm."""

import unicodedata
from collections.abc import Sequence

from pylatexenc.latexencode import UnicodeToLatexEncoder

from boundlab.evidence import Formula
from boundlab.results import ClaimResult, PartResult

PREAMBLE = r"% \usepackage{amsmath, amssymb, amsthm} \newtheorem{theorem}{Theorem}"


def _unknown(character: str) -> str:
    simpler = unicodedata.normalize("NFKD", character)
    if simpler == character:
        return "" if unicodedata.combining(character) else "?"
    kind = unicodedata.decomposition(character).partition(" ")[0]
    command = {"<sub>": r"\textsubscript", "<super>": r"\textsuperscript"}.get(kind, "")
    return f"{command}{{{escape(simpler)}}}"


_ENCODER = UnicodeToLatexEncoder(unknown_char_policy=_unknown, unknown_char_warning=False)


def escape(text: str) -> str:
    """Text that stays text."""
    return str(_ENCODER.unicode_to_latex(" ".join(text.split())))


def theorem(claim: ClaimResult) -> str:
    lines = [PREAMBLE, rf"\begin{{theorem}}[{{{escape(claim.title)}}}]\label{{{claim.id}}}"]
    if claim.erratum:
        lines.append(rf"(As printed; corrected in \texttt{{{escape(claim.erratum.id)}}}.)")
    domains = [condition for s in claim.symbols if not s.measured for condition in s.domain]
    lines += _sentence("Let", domains + claim.assumptions)
    if integers := [s for s in claim.symbols if s.integer and not s.measured]:
        lines.append(f"Integers: {_inline(integers)}.")
    parts = [part for part in claim.parts if not part.cross_check]
    if len(parts) == 1:
        lines += _part(parts[0])
    else:
        items = [line for p in parts for line in (rf"\item \emph{{{escape(p.name)}.}}", *_part(p))]
        lines += [r"\begin{enumerate}", *items, r"\end{enumerate}"]
    if glosses := [f"${s.latex}$: {escape(s.about)}" for s in claim.symbols if s.about]:
        lines.append("Notation. " + ";\n".join(glosses) + ".")
    return "\n".join([*lines, r"\end{theorem}"])


def _part(part: PartResult) -> list[str]:
    note = [escape(part.note)] if part.note else []
    return [*note, *_sentence("Suppose", part.assumptions), rf"\[ {part.statement.latex} \]"]


def _sentence(opening: str, formulas: list[Formula]) -> list[str]:
    return [f"{opening} {_inline(formulas)}."] if formulas else []


def _inline(formulas: Sequence[Formula]) -> str:
    return ", ".join(f"${formula.latex}$" for formula in formulas)
