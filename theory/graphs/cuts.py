"""Labelling a graph by its minimum cut."""

import sympy as sp

from boundlab import Claim, Part, measured, variable

from . import slide

SLIDE = slide("MinCut SSL")

Omega = measured("Omega", "the sum of w_ij (f_i - f_j)² over ordered pairs", tex=r"\Omega(f)", ge=0)
energy = measured("energy", "the Laplacian's quadratic form", tex=r"f^\top L f", ge=0)
cut = measured("cut", "the weight of the edges between the classes", tex=r"\mathrm{cut}(f)", ge=0)

cut_identity = Claim(
    "graphs.cut-identity",
    "On labels ±1 the smoothness penalty is eight times the weight of the cut",
    {"cut": sp.Eq(Omega, 8 * cut), "Laplacian": sp.Eq(Omega, 2 * energy)},
    source=SLIDE,
    explanation="An edge within a class adds nothing. An edge across adds 2² times its weight, "
    "once in each direction. The slide calls the sum itself the cut, which changes no minimiser.",
)

f_i = variable("f_i", "the value at one end of an edge", ge=-1, le=1)
f_j = variable("f_j", "the value at its other end", ge=-1, le=1)
step = f_i - f_j

square_or_absolute = Claim(
    "graphs.square-or-absolute",
    "On labels ±1 it does not matter whether differences are squared",
    {
        "on ±1": Part(sp.Eq(step**2, 2 * abs(step)), given=[sp.Eq(f_i**2, 1), sp.Eq(f_j**2, 1)]),
        "relaxed, they differ": Part(step**2 < 2 * abs(step), given=[step > 0, step < 2]),
        "absolute values tie": Part(
            sp.Eq(abs(1 - f_i) + abs(f_i + 1), 2),
            "For a node between the labels +1 and -1, every value costs the same.",
        ),
        "squares choose": Part(
            (1 - f_i) ** 2 + (f_i + 1) ** 2 > 2,
            "With squares, 0 alone has the least cost.",
            given=[f_i**2 > 0],
        ),
    },
    expect="proved",
    source=SLIDE,
    explanation="Two labels differ by 0 or 2, so one penalty is twice the other. Once values "
    "between are allowed, squares prefer many small steps and give the harmonic solution, while "
    "absolute values do not care how a change is spread.",
)

least = measured(
    "least", "the least penalty of all labellings that keep the labels", tex=r"\min_g \Omega(g)"
)
overruled = measured("overruled", "the number of given labels that are changed", integer=True)

mincut_is_optimal = Claim(
    "graphs.mincut-is-optimal",
    "A maximum flow solves the integer programme",
    {"optimal": sp.Eq(Omega, least), "labels kept": sp.Eq(overruled, 0)},
    source=slide("Final objective function"),
    explanation="The infinite weight on the labels makes them constraints. What remains is the "
    "lightest cut between the two labelled sets, which a flow finds without trying each labelling.",
)

N = variable("N", "the number of nodes on the path; the slide has 7", integer=True, ge=2)
solutions = measured("solutions", "the number of minimum cuts", integer=True)
departure = measured(
    "departure",
    "how far the mean of the minimum cuts lies from the harmonic solution",
    tex=r"\|\bar{f}_\mathrm{cut} - f_\mathrm{harmonic}\|_\infty",
    ge=0,
)

six_solutions = Claim(
    "graphs.six-solutions",
    "A path on seven nodes has six minimum cuts, whose mean is the harmonic solution",
    {"count": sp.Eq(solutions, N - 1), "mean": sp.Eq(departure, 0)},
    source=slide("Final objective function"),
    explanation="With unit weights and opposite labels at the ends, cutting any one edge is "
    "optimal, and no cut says how sure it is of a node. Their mean falls in a straight line from "
    "+1 to -1, which is the measure of confidence that the slide asks for.",
)
