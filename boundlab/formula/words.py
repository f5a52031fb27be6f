"""Decide whether a run of letters, such as ``np``, is one name or a product."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from boundlab.formula import names
from boundlab.formula.tokens import Token

_GLUED_FUNCTION = re.compile(r"log|ln|exp|sqrt|sinh?|cos(?!t$)h?|tanh?")


def split_words(texts: list[list[Token]]) -> list[list[Token]]:
    """Turn each word into names. The texts of one problem are read together, and so alike."""
    tokens = [token for text in texts for token in text]
    alone = {t.value for t in tokens if t.type in ("WORD", "NAME") and names.is_letter(t.value)}
    upright = {token.value for token in tokens if token.type == "NAME"} - names.GREEK
    in_latex = {token.value for token in tokens if token.source.is_latex}
    pasted = not all(token.source.text.isascii() for token in tokens)

    def split(text: list[Token]) -> Iterator[Token]:
        for token, following in pairwise([*text, *text[-1:]]):
            if token.type != "WORD":
                yield token
                continue
            known = alone | {"e"} if following.type == "POWER" else alone
            if token.value in upright or not _is_product(
                token, known, token.value in in_latex, pasted
            ):
                yield token.becomes("NAME", names.VARIANTS.get(token.value, token.value))
                continue
            last = len(token.source.text) - 1  # a ligature is two letters in one column
            for offset, letter in enumerate(token.value):
                place, gap = min(token.place + offset, last), "" if offset else token.gap
                yield replace(token, type="NAME", value=letter, place=place, gap=gap)

    return [list(split(text)) for text in texts]


def _is_product(token: Token, alone: set[str], latex: bool, pasted: bool) -> bool:
    """``alone`` holds the letters that are variables elsewhere in the problem."""
    word = token.value
    spelled = set(word) <= alone
    if len(word) == 1 or word in names.VARIANTS:
        return False
    if word in names.GREEK:
        if latex and spelled and len(word) == 2:
            raise token.error(f"{word} is ambiguous; write \\{word} or {' '.join(word)}")
        return False
    if pasted and re.fullmatch(r"[A-Za-z][2-9]", word) and word[0] + "1" not in alone:
        raise token.error(f"{word} may be a power that lost its place; write {'^'.join(word)}")
    if not word.isalpha():
        return False
    if _GLUED_FUNCTION.search(word) and set(_GLUED_FUNCTION.sub("", word)) <= alone:
        raise token.error(f"{word} is ambiguous; put the function's argument in parentheses")
    if (latex and len(word) == 2) or (spelled and (latex or pasted)):
        return True
    if latex or spelled or (pasted and len(word) == 2 and set(word) & alone):
        remedy = rf"\mathrm{{{word}}} for one name" if latex else "rename it"
        raise token.error(f"{word} is ambiguous; write {'*'.join(word)} for a product, or {remedy}")
    return False
