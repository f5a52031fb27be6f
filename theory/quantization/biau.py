"""Estimation free of the dimension: Biau's bound, and the laws that come closest to it."""

import sympy as sp

from boundlab import Claim, E, Erratum, Order, Part, Rate, Tends, measured, variable

from . import slide
from .linder import largest
from .symbols import M, equals, excess, k, n

z = variable("z")
S = measured("S", "a sum of n independent standard normals", tex=r"\sum_j g_j")
S_abs = measured("S_abs", "the sum of their absolute values", tex=r"\sum_j |g_j|")

mean_length = sp.sqrt(2 * n / sp.pi)
absolute_moment = sp.Integral(abs(z) * sp.exp(-(z**2) / 2) / sp.sqrt(2 * sp.pi), (z, -sp.oo, sp.oo))

gaussian_sum = Claim(
    "quantization.gaussian-sum",
    "The mean length of a Gaussian sum",
    {
        "simulated": sp.Eq(E(abs(S)), mean_length),
        "integrated": Part(
            equals(sp.sqrt(n) * absolute_moment, mean_length), "The sum is √n times one normal."
        ),
    },
    source=slide("Euclidean bound"),
    explanation="The term ‖c‖² is the same for every point, so it multiplies the sum of the "
    "signed normals. They largely cancel, which leaves an order of √n.",
)

gaussian_sum_as_printed = Claim(
    "quantization.gaussian-sum-as-printed",
    "The Gaussian sum, with the absolute value inside",
    Order(E(S_abs) / n, 1 / sp.sqrt(n), along=n),
    erratum=Erratum("transcription slip", gaussian_sum),
    expect="refuted",
    source=slide("Euclidean bound"),
    explanation="With the bars inside the sum nothing cancels: the mean is √(2/π) for every n. "
    "The bars belong round the sum, and the conclusion then stands.",
)

G_k = measured("G_k", "the largest Gaussian correlation of a codebook's losses", tex="R_{n,g}")
G_1 = measured("G_1", "the same for a single codepoint", tex="R_{n,g}^{(1)}")

order = k * M**2 / sp.sqrt(n)
symmetrisation = sp.sqrt(2 * sp.pi)
one_codepoint = 2 * M**2 / sp.sqrt(n) + M**2 * mean_length / (2 * n)
radius = sp.Rational(3, 10)  # of each of two spheres, as a share of M

biau = Claim(
    "quantization.biau",
    "Biau's bound",
    {
        "bound": Part(E(excess) <= 12 * order, "The constant 12 is recalled from the literature."),
        "by contraction": Part(
            E(excess) <= 5 * order,
            "Random signs in place of normals give 5. It was derived here, and is unrefereed.",
            trivial=4 * M**2,
        ),
        "any dimension": Part(
            Tends(
                n * E(excess) / M**2,
                2 * radius**2,
                along=n,
                tolerance=0.04,
                start=32,
                reason="the cells' sizes vary, which adds a share of about 1/n",
            ),
            "Two separated spheres of radius 0.3M, with k = 2.",
        ),
        "symmetrisation": Part(
            E(largest) <= symmetrisation * E(G_k),
            "This step and the next two hold for any set of codepoints. A finite one is used.",
        ),
        "comparison": E(G_k) <= k * E(G_1),
        "Gaussian sum": gaussian_sum,
        "Cauchy-Schwarz": E(G_1) <= one_codepoint,
        "the steps combined": symmetrisation * k * one_codepoint <= 12 * order,
    },
    trivial=4 * M**2,
    walkthrough=True,
    source=slide("Euclidean bound"),
    explanation="A minimum over k codepoints fluctuates at most k times as much as the loss of "
    "one, which is linear in the data. Cauchy-Schwarz bounds that with no trace of the dimension. "
    "The price is k in place of √k, so Linder's order is the smaller one when d < k.",
)

root = M**2 * sp.sqrt(k / n)

worst_case = Claim(
    "quantization.worst-case",
    "The order √(k/n) is attained",
    {
        "lower bound": E(excess) >= root / 50,
        "rate in n": Rate(E(excess), root, along=n),
        "rate in k": Rate(E(excess), root, along=k, start=12),
    },
    given=[k >= 3, n >= 4096 * k],
    source=slide("Conclusions"),
    explanation="Put m = 2k/3 pairs of atoms in orthogonal planes, half of them slightly heavier: "
    "masses (1 ± δ)/m with δ = √(m/n)/2. The best codebook gives two codepoints to each heavy "
    "pair. The sample misjudges a fixed share of the pairs, and each mistake costs about δ/m. "
    "The constant 1/50 belongs to this example.",
)
