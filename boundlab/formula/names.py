"""Names of variables: one identifier for each, however it was typed, and its LaTeX."""

import re

LOWER_GREEK = {
    "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa",
    "lambda", "mu", "nu", "xi", "pi", "rho", "sigma", "tau", "upsilon", "phi", "chi", "psi",
    "omega", "vartheta", "varrho", "varsigma", "varpi", "ell", "eps",
}  # fmt: skip
GREEK = LOWER_GREEK | {
    "Gamma", "Delta", "Theta", "Lambda", "Xi", "Pi", "Sigma", "Upsilon", "Phi", "Psi", "Omega",
}  # fmt: skip
VARIANTS = {"varepsilon": "epsilon", "varphi": "phi"}

# The part that an accent adds to a name, and the commands that ask for it.
ACCENTS = {
    "hat": ("hat", "widehat"),
    "bar": ("bar", "overline"),
    "tilde": ("tilde", "widetilde"),
    "check": ("check",),
    "dot": ("dot",),
    "under": ("underline",),
    "cal": ("mathcal", "mathscr"),
    "bb": ("mathbb",),
    "frak": ("mathfrak",),
}
_RAISED = {"prime": r"\prime", "star": r"\ast"}
_SIGNS = {"+": "plus", "-": "minus"}


def marked(name: str, mark: str) -> str:
    """A name with one more mark. Accents come first, then subscripts, then primes and stars.

    >>> marked("R_n", "hat")
    'R_hat_n'
    """
    base, *marks = f"{name}_{mark}".split("_")
    return "_".join([base, *sorted(marks, key=lambda m: (m in _RAISED) - (m in ACCENTS))])


def subscript(text: str) -> str:
    r"""The mark for the text of a subscript.

    >>> subscript(r"{\mathrm{max}, t+1}")
    'max_tplus1'
    """
    text = re.sub(r"\\(math(rm|it|sf)|text(rm|it)?|operatorname|rm)\b|\\[,;:! ]", "", text)
    text = re.sub(r"\\([A-Za-z]+)", lambda command: VARIANTS.get(command[1], command[1]), text)
    text = text.translate(str.maketrans({**_SIGNS, ",": "_", "*": "ast", "'": "prime"}))
    return re.sub(r"[{}\s\N{INVISIBLE TIMES}]", "", text)


def base_of(name: str) -> str:
    """A name without its marks."""
    return name.partition("_")[0]


def is_letter(name: str) -> bool:
    """Whether a name is one Latin or Greek letter, perhaps with marks or a number."""
    base = base_of(name).rstrip("0123456789")
    return len(base) == 1 or base in GREEK


def latex_name(name: str) -> str:
    r"""The LaTeX of a canonical name.

    >>> print(latex_name("theta_hat_n"))
    \hat{\theta}_{n}
    """
    base, *marks = name.split("_")
    latex = _latex_word(base)
    for mark in marks:
        if mark in ACCENTS:
            latex = rf"\{ACCENTS[mark][0]}{{{latex}}}"
    if below := [_latex_index(m) for m in marks if m not in ACCENTS and m not in _RAISED]:
        latex += f"_{{{','.join(below)}}}"
    if above := [_RAISED[mark] for mark in marks if mark in _RAISED]:
        latex = f"{{{latex}^{{{''.join(above)}}}}}"
    return latex


def _latex_index(mark: str) -> str:
    for sign, word in _SIGNS.items():
        mark = mark.replace(word, sign)
    return re.sub(r"[A-Za-z]+", lambda word: _latex_word(word[0]), mark)


def _latex_word(word: str) -> str:
    if word in GREEK - {"eps"}:
        return "\\" + word
    return word if len(word) == 1 else rf"\mathrm{{{word}}}"
