"""Estimation through the Wasserstein distance between a law and its sample."""

import sympy as sp

from boundlab import Claim, E, Erratum, Order, Part, Rate, Tends, measured

from . import slide
from .symbols import M, d, excess, k, n

W = measured("W", "the distance from the law to its sample", tex="W_2(P, P_n)", ge=0)
W_pair = measured("W_pair", "the distance between two samples", tex="W_2(P_n, P_n')", ge=0)

small_lemma = Claim(
    "quantization.small-lemma",
    "Excess distortion is at most a transport distance",
    {"in the mean": E(excess) <= 2 * M * E(W), "for every sample": excess <= 2 * M * W + W**2},
    source=slide("Combinatorial bound"),
    explanation="Couple the law with its sample. Carrying the two optimal quantizers across the "
    "coupling costs at most 2W times the distance between their outputs, which is at most "
    "M + W/2. In the mean the term W² is not needed. Both forms were derived for this catalogue "
    "and are unrefereed.",
)

small_lemma_as_printed = Claim(
    "quantization.small-lemma-as-printed",
    "The small lemma, read sample by sample",
    excess <= 2 * M * W + k * M**2 / n,
    erratum=Erratum("transcription slip", small_lemma),
    expect="refuted",
    source=slide("Combinatorial bound"),
    explanation="The slide shows no expectation, and with one it is right. Without it, a very "
    "unlikely sample that sees only the law's light atoms breaks the bound.",
)

rate = n ** (-1 / d)
two_atom_rate = n ** -sp.Rational(1, 4)

empirical_wasserstein = Claim(
    "quantization.empirical-wasserstein",
    "How fast a sample approaches its law",
    {
        "high dimension": Part(
            Order(E(W_pair), M * rate, along=n, start=16),
            "Uniform on a cube. A second sample stands in for P: by convexity, that can only "
            "raise the mean square of the distance.",
            given=[d > 4],
        ),
        "two atoms": Part(
            Rate(E(W), M * two_atom_rate, along=n, start=16),
            "A mass of order 1/√n must cross the gap, in any dimension.",
        ),
        "low dimension": Part(
            Tends(rate / two_atom_rate, 0, along=n),
            "So two atoms break the bound below dimension 4.",
            given=[d <= 3],
        ),
        "on a segment": Part(
            sp.Eq(E(W**2), 2 * M**2 / (3 * n)), "Uniform on [-M, M]. At length 1 it is 1/(6n)."
        ),
    },
    source=slide("Combinatorial bound"),
    explanation="n points leave gaps of width n^(-1/d), and above dimension 4 nothing costs "
    "more. So the small lemma suffers the curse of dimension. The slide includes d = 4, where "
    "the two mechanisms tie; that case is left open here.",
)
