"""Estimation by covering the codebooks: Linder's bound, and the k that it recommends."""

import sympy as sp

from boundlab import Claim, E, Erratum, Order, P, Part, Rate, Tends, measured, variable

from . import slide, zador
from .symbols import M, d, equals, excess, k, n
from .tools import balancing_k

order = M**2 * sp.sqrt(k * d / n)
drift = sp.Rational(3, 10)  # the outer atoms have masses 1/3 ± drift/√n
# The heavier outer atom looks lighter with this chance, and the mistake costs drift/(2√n).
mistaken = sp.erfc(sp.sqrt(3) * drift) / 2

linder = Claim(
    "quantization.linder",
    "Linder's bound",
    {
        "bound": E(excess) <= 17 * order,
        "rate": Part(
            Rate(E(excess), M**2 / sp.sqrt(n), along=n, start=4096),
            "Two codepoints for atoms at -M, 0 and M, whose masses 1/3 + δ, 1/3 and 1/3 - δ "
            "differ by δ = 0.3/√n.",
        ),
        "constant": Part(
            Tends(
                sp.sqrt(n) * E(excess) / M**2,
                drift * mistaken / 2,
                along=n,
                tolerance=0.02,
                start=2**18,
                reason="the centroids add a share of about 5/√n",
            ),
            "The same atoms: the cost of merging the wrong pair, times its chance.",
        ),
    },
    trivial=4 * M**2,
    source=slide("Combinatorial bound"),
    explanation="A codebook has kd real parameters, so the price of fitting it to n points is at "
    "most of order √(kd/n). A fixed, regular law does far better: on uniform data the bound is "
    "about 1,000 times loose. The rate is reached by a law that moves with n, so that the sample "
    "can never quite tell its two best codebooks apart. The slide leaves the constant free; 17 "
    "was derived for this catalogue and is unrefereed.",
)

t = variable("t", "the size of a deviation", gt=0)
deviation = measured(
    "deviation",
    "the true distortion of a fixed codebook, less that on the sample",
    tex=r"R(\mathbf{c}) - R_n(\mathbf{c})",
)
tail = P(deviation >= t)
hoeffding = sp.Rational(1, 8)

concentration = Claim(
    "quantization.concentration",
    "Concentration for one codebook",
    Part(
        tail <= sp.exp(-hoeffding * n * t**2 / M**4),
        "Atoms at ±M with a codepoint on one of them, which spreads the loss as far as it goes.",
    ),
    source=slide("Combinatorial bound"),
    explanation="The loss of a codebook in the ball lies between 0 and 4M², so Hoeffding's "
    "inequality applies with that range.",
)

concentration_as_printed = Claim(
    "quantization.concentration-as-printed",
    "Concentration with M² in place of M⁴",
    {
        "Hoeffding's constant": tail <= sp.exp(-hoeffding * n * t**2 / M**2),
        "any constant": Order(n * t**2 / M**2, -sp.log(tail)),
    },
    erratum=Erratum("transcription slip", concentration),
    expect="refuted",
    source=slide("Combinatorial bound"),
    explanation="t is a squared length, so t²/M² is not a pure number. A change of unit leaves "
    "the probability alone and sends the bound to 0. The slide's next line has the right power.",
)

r = variable("r", "the mesh of the net, as a share of M", gt=0)
N = measured("N", "the number of codebooks in the net", ge=1)
shift = measured(
    "shift",
    "the change in a deviation when each codepoint moves by at most rM",
    tex=r"|(P - P_n)(f_{\mathbf{c}} - f_{\mathbf{c}'})|",
)
largest = measured(
    "largest", "the largest deviation over a net", tex=r"\max_{\mathbf{c}} (P - P_n) f_{\mathbf{c}}"
)

net_size = (1 + 2 / r) ** (k * d)
discretisation = 8 * M**2 * r
maximal = 2 * M**2 * sp.sqrt(2 * sp.log(N) / n)
sketch = discretisation + maximal.subs(sp.log(N), sp.expand_log(sp.log(net_size)))

covering = Claim(
    "quantization.covering",
    "The sketch of Linder's bound",
    {
        "size of the net": Part(
            net_size >= N, "Codepoints more than rM apart. A maximal such set is a net."
        ),
        "discretisation": shift <= discretisation,
        "one codebook": concentration,
        "maximal inequality": E(largest) <= maximal,
        "the lost logarithm": Part(
            Tends(sketch.subs(r, order / M**2) / (order * sp.sqrt(sp.log(n))), 2, along=n),
            "The sum of the two errors at r = √(kd/n), over the slide's order times √(log n).",
            given=[n >= 2],
        ),
    },
    walkthrough=True,
    source=slide("Combinatorial bound"),
    explanation="The mean excess is at most the mean of the largest deviation over all "
    "codebooks. Replace them by a finite net, pay for its mesh, and bound the maximum of "
    "finitely many concentrated terms. One net loses √(log n), which chaining wins back.",
)

C = variable("C", "Zador's constant", gt=0)
u = variable("u", "the logarithm of k over the balancing k")
approximation = C * zador.rate
estimation = linder["bound"].statement.rhs
best_k = balancing_k(approximation, estimation, k)


def _stretched(error: sp.Expr) -> sp.Expr:
    """The factor by which a power of k changes when k is multiplied by exp(u)."""
    return error.subs(k, sp.exp(u)) / error.subs(k, 1)


def _order_in_n(quantity: sp.Expr, exponent: sp.Expr) -> sp.Eq:
    return equals(quantity / quantity.subs(n, 1), n**exponent)


balance = Claim(
    "quantization.balance",
    "The k that balances approximation against estimation",
    {
        "the two errors": Part(
            equals((approximation / estimation).subs(k, best_k), d / 4),
            "At the balancing k, Zador's term is to Linder's as d is to 4.",
        ),
        "no k is better": Part(
            d * _stretched(approximation) + 4 * _stretched(estimation) >= d + 4,
            "Their sum at exp(u) times that k, in units of a quarter of Linder's term.",
        ),
        "order of k": _order_in_n(best_k, d / (d + 4)),
        "order of the error": _order_in_n(estimation.subs(k, best_k), -2 / (d + 4)),
    },
    expect="proved",
    walkthrough=True,
    source=slide("Approximation/Estimation Error"),
    explanation="More codepoints lower Zador's term and raise Linder's. Over real k their sum is "
    "least for k of order n^(d/(d+4)), where it is of order n^(-2/(d+4)).",
)
