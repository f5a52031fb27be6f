"""Question 2.1: many directions, far apart, laid on the rim of a spherical cap."""

import sympy as sp

from boundlab import Claim, Part, measured, variable

from . import slide
from .symbols import M, alpha, d, rho, s, separation, squared_norm

QUESTION_2 = slide("Question 2: Upper bounds on KL divergence for GMMs")

t = variable("t", "the least angle between two directions", gt=0, le=sp.pi / 2)
cap_share = measured(
    "cap_share", "the share of the sphere within the angle t of a point", ge=0, tex=r"\sigma(t)"
)
spacing = measured(
    "spacing",
    "the least distance between two directions",
    ge=0,
    tex=r"\min_{i \ne j} \|\psi_i - \psi_j\|",
)


def size(sine: sp.Expr) -> sp.Expr:
    """The fewest points in a maximal packing, from the sine of its angle."""
    return 2 * (1 / sine) ** (d - 2)


packing_size = Claim(
    "minimax.packing-size",
    "A maximal packing of the sphere is exponentially large",
    {
        "the size": Part(
            sp.Ge(M, size(sp.sin(t))),
            "On packings built until no room is left, for d ≤ 6.",
            cross_check=True,
        ),
        "the area of a cap": Part(
            cap_share <= 1 / size(sp.sin(t)),
            "In any dimension. It takes 1/σ(t) caps to cover the sphere.",
        ),
    },
    source=QUESTION_2,
    explanation="The directions lie on the unit sphere of R^(d-1). If no further one fits, the "
    "caps of angle t around them cover that sphere, and each cap is exponentially small. This "
    "gives the lecture's exp(C₀d) an explicit constant, derived here and unrefereed.",
)


def on_the_rim(*direction: sp.Expr) -> sp.Matrix:
    return s * sp.Matrix([rho, *(alpha * entry for entry in direction)])


def coordinate(i: str, k: int) -> sp.Symbol:
    about = f"coordinate {k} of direction {i}"
    return variable(f"psi_{i}{k}", about, tex=rf"\psi_{{{i}{k}}}", ge=-1, le=1)


# Two directions span a plane, so two coordinates each lose no generality.
psi_i, psi_j = (sp.Matrix([coordinate(i, 1), coordinate(i, 2)]) for i in "ij")
theta_i, theta_j = on_the_rim(*psi_i), on_the_rim(*psi_j)

packing_geometry = Claim(
    "minimax.packing-geometry",
    "The packing lies on the sphere, and shrinks distances by sα",
    {
        "the distances": Part(
            sp.Eq(
                sp.sqrt(squared_norm(theta_i - theta_j)),
                s * alpha * sp.sqrt(squared_norm(psi_i - psi_j)),
                evaluate=False,
            ),
            "In coordinates of the plane that the two directions span.",
        ),
        "the norms": Part(
            sp.Eq(sp.sqrt(squared_norm(theta_i)), s, evaluate=False),
            "For a unit direction, with the second axis pointing to its side.",
            given=[sp.Eq(psi_i[1], sp.sqrt(1 - psi_i[0] ** 2))],
        ),
        "on real packings": Part(sp.Eq(separation, s * alpha * spacing), cross_check=True),
    },
    source=QUESTION_2,
    expect="proved",
    explanation="Every point has the same first coordinate, so the packing is a copy of the "
    "directions, of radius sα, on the rim of a cap around the pole θ₀.",
)
